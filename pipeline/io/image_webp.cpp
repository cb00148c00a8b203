#include <cstring>
#include <memory>

#include <webp/decode.h>
#include <webp/demux.h>

#include "io/image_format.hpp"

namespace laige::images {
namespace {

WebPData webp_data(std::string_view bytes) {
    return {reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()};
}

bool is_webp(std::string_view start) {
    return start.starts_with("RIFF") && start.size() >= 12 && start.substr(8, 4) == "WEBP";
}

ClaimedSize webp_size(std::string_view bytes) {
    glm::ivec2 size{};
    require(WebPGetInfo(webp_data(bytes).bytes, bytes.size(), &size.x, &size.y) != 0);
    return size;
}

Timeline webp_timeline(std::string_view bytes) {
    const WebPData data = webp_data(bytes);
    const std::unique_ptr<WebPDemuxer, decltype(&WebPDemuxDelete)> file(WebPDemux(&data), WebPDemuxDelete);
    WebPIterator frame{};
    require(file != nullptr && WebPDemuxGetFrame(file.get(), 1, &frame) != 0);
    check_frames(frame.num_frames, webp_size(bytes));
    // libwebp finds each frame by walking from the first.
    constexpr int most_frames = 8192;
    if (frame.num_frames > most_frames)
        throw Refusal("has more than " + std::to_string(most_frames) + " frames; split it into several files");
    Timeline timeline;
    timeline.milliseconds = {shown_milliseconds(frame.duration)};
    while (WebPDemuxNextFrame(&frame) != 0) timeline.milliseconds.push_back(shown_milliseconds(frame.duration));
    WebPDemuxReleaseIterator(&frame);
    return timeline;
}

std::vector<Image> decode_webp(std::string_view bytes, std::span<const std::string> /*layers*/) {
    std::vector<Image> frames(webp_timeline(bytes).milliseconds.size());
    const WebPData data = webp_data(bytes);
    const std::unique_ptr<WebPAnimDecoder, decltype(&WebPAnimDecoderDelete)> decoder(WebPAnimDecoderNew(&data, nullptr),
                                                                                     WebPAnimDecoderDelete);
    WebPAnimInfo canvas{};
    require(decoder != nullptr && WebPAnimDecoderGetInfo(decoder.get(), &canvas) != 0);
    require(ClaimedSize(canvas.canvas_width, canvas.canvas_height) == webp_size(bytes));
    for (Image& frame : frames) {
        std::uint8_t* pixels = nullptr;
        int time = 0;
        require(WebPAnimDecoderGetNext(decoder.get(), &pixels, &time) != 0);
        frame = Image({canvas.canvas_width, canvas.canvas_height}, transparent);
        std::memcpy(static_cast<void*>(frame.pixels.data()), pixels, frame.pixels.size() * sizeof(Colour));
    }
    return frames;
}

}  // namespace

const Format webp{.matches = is_webp, .size = webp_size, .timeline = webp_timeline, .decode = decode_webp};

}  // namespace laige::images
