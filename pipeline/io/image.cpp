#include "laige/image.hpp"

#include <algorithm>

#include <stb_image_write.h>

#include "io/digest.hpp"
#include "io/file_start.hpp"
#include "io/image_format.hpp"
#include "io/image_timeline.hpp"
#include "laige/diagnostics.hpp"
#include "laige/files.hpp"

namespace laige {
namespace {

constexpr std::uintmax_t most_image_bytes = std::uintmax_t{1} << 29;

/// Aseprite's signature is only two bytes, which a WebP's length can equal.
const images::Format& format_of(std::string_view bytes) {
    for (const images::Format* format : {&images::apng, &images::gif, &images::webp, &images::aseprite}) {
        if (format->matches(bytes)) return *format;
    }
    return images::still;
}

/// Calls `read` with the file's format, once its size is known to be within the limits.
template <class Read>
auto with_format(const ImageFile& file, Read read) -> Result<decltype(read(images::still, glm::ivec2()))> {
    try {
        const images::Format& format = format_of(file.bytes);
        return read(format, images::checked_size(format.size(file.bytes)));
    } catch (const images::Refusal& refusal) {
        return fail(ErrorCode::invalid, quote(file.path.string()) + " " + refusal.what());
    }
}

ImageSummary summary_of(const ImageFile& file, glm::ivec2 extent) {
    const Digest digest = digest_of(file.bytes);
    return {{digest.low, digest.high}, extent};
}

Result<Timeline> timeline_of(const ImageFile& file) {
    return with_format(file, [&](const images::Format& format, glm::ivec2 extent) {
        Timeline timeline = format.timeline(file.bytes);
        timeline.size = extent;
        timeline.summary = summary_of(file, extent);
        return timeline;
    });
}

}  // namespace

Result<ImageFile> ImageFile::read(const std::filesystem::path& path) {
    return read_file(path, most_image_bytes).map([&](std::string bytes) { return ImageFile{path, std::move(bytes)}; });
}

Result<glm::ivec2> ImageFile::size() const {
    return with_format(*this, [](const images::Format& /*format*/, glm::ivec2 extent) { return extent; });
}

Result<ImageSummary> ImageFile::summary() const {
    return size().map([this](glm::ivec2 extent) { return summary_of(*this, extent); });
}

Result<std::vector<Image>> ImageFile::decode(std::span<const std::string> layers) const {
    return with_format(*this, [&](const images::Format& format, glm::ivec2 /*extent*/) {
        if (!layers.empty() && &format != &images::aseprite)
            throw images::Refusal("has no layers; 'layers' is for Aseprite files");
        return format.decode(bytes, layers);
    });
}

Result<Raster<DeepColour>> ImageFile::decode_deep() const {
    return with_format(*this, [&](const images::Format& format, glm::ivec2 extent) {
        if (&format == &images::still) return images::decode_deep_still(bytes);
        const std::vector<Image> frames = format.decode(bytes, {});
        Raster<DeepColour> deep(extent, {});
        std::ranges::transform(frames.front().pixels, deep.pixels.begin(), [](Colour pixel) {
            const auto wide = [](int level) { return static_cast<std::uint16_t>(level * 257); };
            return DeepColour{wide(pixel.r), wide(pixel.g), wide(pixel.b), wide(pixel.a)};
        });
        return deep;
    });
}

bool has_aseprite_extension(const std::filesystem::path& path) {
    std::string extension = path.extension().string();
    for (char& letter : extension) letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter | 0x20) : letter;
    return extension == ".aseprite" || extension == ".ase";
}

bool has_still_format(const ImageFile& file) {
    return !has_aseprite_extension(file.path) && &format_of(file.bytes) == &images::still;
}

Result<Timeline> read_timeline(const std::filesystem::path& path) {
    std::string start = read_file_start(path).value_or("");
    const bool is_still =
        !has_aseprite_extension(path) && &format_of(start) == &images::still && !images::may_be_apng(start);
    const bool is_whole = !start.empty() && start.size() < file_start_bytes;
    if (!is_whole) return is_still ? Timeline() : ImageFile::read(path).and_then(timeline_of);
    Result<Timeline> timeline = timeline_of({path, std::move(start)});
    if (is_still && !timeline) return Timeline();
    return timeline;
}

Result<Image> read_image(const std::filesystem::path& path) {
    auto frames = ImageFile::read(path).and_then([](const ImageFile& file) { return file.decode(); });
    if (!frames) return fail(frames.error());
    return std::move(frames->front());
}

Result<glm::ivec2> read_image_size(const std::filesystem::path& path) {
    return ImageFile::read(path).and_then([](const ImageFile& file) { return file.size(); });
}

Result<Raster<DeepColour>> read_deep_image(const std::filesystem::path& path) {
    return ImageFile::read(path).and_then([](const ImageFile& file) { return file.decode_deep(); });
}

Result<> write_png(const std::filesystem::path& path, const Image& image) {
    std::string png;
    const auto append = [](void* out, void* data, int size) {
        static_cast<std::string*>(out)->append(static_cast<const char*>(data), static_cast<std::size_t>(size));
    };
    if (stbi_write_png_to_func(append, &png, image.size.x, image.size.y, 4, image.pixels.data(), 0) == 0)
        return fail(ErrorCode::io, "out of memory encoding " + quote(path.string()));
    return replace_file(path, png);
}

void straighten(Image& image) {
    for (Colour& pixel : image.pixels) {
        const std::uint8_t alpha = std::max({pixel.r, pixel.g, pixel.b, pixel.a});
        if (alpha == 0) continue;
        const auto level = [&](int value) { return static_cast<std::uint8_t>((value * 255 + alpha / 2) / alpha); };
        pixel = {level(pixel.r), level(pixel.g), level(pixel.b), alpha};
    }
}

}  // namespace laige
