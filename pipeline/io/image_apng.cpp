#include <zlib.h>

#include "io/image_checks.hpp"

// Each frame of an animated PNG is rewritten as a still one, for stb_image.
namespace laige::images {
namespace {

struct ApngFrame {
    glm::ivec2 size{};
    PatchPlace place;
    int milliseconds = 0;
    std::vector<std::string_view> data;
};

struct Apng {
    std::string_view header;
    std::string_view palette;
    std::string_view transparency;
    std::vector<ApngFrame> frames;
};

/// acTL or IDAT, whichever comes first. Empty if the bytes end before either.
std::string_view deciding_chunk(std::string_view bytes) {
    PngChunks chunks(bytes);
    while (chunks.next_type() != "acTL" && chunks.next_type() != "IDAT") {
        if (!chunks.next()) return {};
    }
    return chunks.next_type();
}

ApngFrame read_frame_control(std::string_view data, glm::ivec2 canvas) {
    require(data.size() == 26);
    const auto field = [&](std::size_t at, std::size_t length) { return big_endian(data.substr(at, length)); };
    const ClaimedSize size(field(4, 4), field(8, 4));
    const ClaimedSize corner(field(12, 4), field(16, 4));
    require(size.x > 0 && size.y > 0 && corner.x + size.x <= canvas.x && corner.y + size.y <= canvas.y);
    require(field(24, 1) <= 2);
    const std::uint32_t per_second = field(22, 2) == 0 ? 100 : field(22, 2);
    return {.size = size,
            .place = {corner, field(25, 1) == 0, static_cast<Disposal>(field(24, 1))},
            .milliseconds = shown_milliseconds(static_cast<int>((field(20, 2) * 1000 + per_second / 2) / per_second)),
            .data = {}};
}

Apng parse_apng(std::string_view bytes) {
    const glm::ivec2 canvas = png_size(bytes);
    Apng file;
    std::size_t promised = 0;
    PngChunks chunks(bytes);
    for (auto chunk = chunks.next(); chunk && chunk->type != "IEND"; chunk = chunks.next()) {
        const auto [type, data, checksum] = *chunk;
        if (type == "IHDR") file.header = data;
        if (type == "PLTE") file.palette = data;
        if (type == "tRNS") file.transparency = data;
        if (type == "acTL") promised = big_endian(data);
        if (type == "fcTL") {
            check_frames(file.frames.size() + 1, canvas);
            file.frames.push_back(read_frame_control(data, canvas));
        }
        // A picture before the first frame is only for programs that do not animate.
        if (file.frames.empty()) continue;
        if (type == "IDAT") file.frames.back().data.push_back(data);
        if (type == "fdAT" && data.size() > 4) file.frames.back().data.push_back(data.substr(4));
    }
    require(promised > 0 && file.frames.size() == promised && file.header.size() == 13);
    require(file.palette.size() <= 768 && file.transparency.size() <= 256);
    return file;
}

std::string big_endian_bytes(std::size_t value) {
    return {static_cast<char>(value >> 24), static_cast<char>(value >> 16), static_cast<char>(value >> 8),
            static_cast<char>(value)};
}

std::string as_still_png(const Apng& file, const ApngFrame& frame) {
    std::string png(png_signature);
    const auto add = [&](std::string summed, std::string_view data) {
        summed += data;
        png += big_endian_bytes(data.size()) + summed;
        png += big_endian_bytes(crc32_z(0, reinterpret_cast<const Bytef*>(summed.data()), summed.size()));
    };
    add("IHDR", big_endian_bytes(frame.size.x) + big_endian_bytes(frame.size.y).append(file.header.substr(8)));
    if (!file.palette.empty()) add("PLTE", file.palette);
    if (!file.transparency.empty()) add("tRNS", file.transparency);
    for (const std::string_view data : frame.data) add("IDAT", data);
    add("IEND", "");
    return png;
}

Timeline apng_timeline(std::string_view bytes) {
    Timeline timeline;
    timeline.milliseconds.clear();
    for (const ApngFrame& frame : parse_apng(bytes).frames) timeline.milliseconds.push_back(frame.milliseconds);
    return timeline;
}

std::vector<Image> decode_apng(std::string_view bytes, std::span<const std::string> /*layers*/) {
    require(!is_damaged_png(bytes));
    const Apng file = parse_apng(bytes);
    Image canvas(png_size(bytes), transparent);
    std::vector<Image> frames;
    frames.reserve(file.frames.size());
    for (const ApngFrame& frame : file.frames)
        frames.push_back(apply_patch(canvas, still.decode(as_still_png(file, frame), {}).front(), frame.place));
    return frames;
}

}  // namespace

const Format apng{.matches = [](std::string_view start) { return deciding_chunk(start) == "acTL"; },
                  .size = png_size,
                  .timeline = apng_timeline,
                  .decode = decode_apng};

bool may_be_apng(std::string_view start) {
    return start.starts_with(png_signature) && deciding_chunk(start) != "IDAT";
}

}  // namespace laige::images
