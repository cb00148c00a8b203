#include "laige/image.hpp"

#include <algorithm>
#include <cstring>
#include <memory>
#include <new>

#include <fmt/format.h>
#include <stb_image.h>
#include <stb_image_write.h>

#include "io/image_checks.hpp"
#include "laige/diagnostics.hpp"
#include "laige/files.hpp"
#include "laige/pack_records.hpp"

namespace laige {
namespace {

constexpr std::uintmax_t most_image_bytes = std::uintmax_t{1} << 29;

auto damaged(const std::filesystem::path& path) {
    return fail(ErrorCode::invalid, quote(path.string()) + " is damaged or cut short; save it again");
}

Result<glm::ivec2> measure(const std::filesystem::path& path, std::string_view bytes) {
    const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
    const auto length = static_cast<int>(bytes.size());
    const auto refuse = [&](const std::string& why) { return fail(ErrorCode::invalid, quote(path.string()) + why); };

    glm::ivec2 size{};
    const bool known =
        !is_unlisted_format(bytes) && stbi_info_from_memory(data, length, &size.x, &size.y, nullptr) != 0;
    // A BMP stored from the top has a negative height.
    const glm::vec<2, std::int64_t> claimed = known ? glm::vec<2, std::int64_t>(size.x, std::abs(std::int64_t{size.y}))
                                                    : glm::vec<2, std::int64_t>(png_size(bytes));
    if (std::max(claimed.x, claimed.y) > max_texture_side || claimed.x * claimed.y > max_image_pixels) {
        return refuse(fmt::format(" is {}x{}; an image has at most {} pixels a side and {} in all", claimed.x,
                                  claimed.y, max_texture_side, max_image_pixels));
    }
    if (bytes.starts_with("version https://git-lfs")) return refuse(" is a Git LFS pointer; run `git lfs pull`");
    if (!known) return refuse(" is not an image that laige reads; save it as a PNG");
    if (claimed.x <= 0 || claimed.y <= 0) return damaged(path);
    return glm::ivec2(claimed);
}

template <class Pixel>
Result<Raster<Pixel>> decode_with(const ImageFile& file, auto load) {
    const auto& [path, bytes] = file;
    if (const auto measured = file.size(); !measured) return fail(measured.error());
    if (is_damaged_png(bytes)) return damaged(path);
    ImageStream stream(bytes);
    glm::ivec2 size{};
    const std::unique_ptr<void, decltype(&stbi_image_free)> pixels(
        load(&ImageStream::callbacks, &stream, &size.x, &size.y, nullptr, 4), stbi_image_free);
    if (const char* why = stbi_failure_reason(); !pixels && why != nullptr && why == std::string_view("outofmem"))
        throw std::bad_alloc();
    if (!pixels || stream.ended_early() || size.x <= 0 || size.y <= 0) return damaged(path);
    Raster<Pixel> image(size, {});
    std::memcpy(static_cast<void*>(image.pixels.data()), pixels.get(), image.pixels.size() * sizeof(Pixel));
    return image;
}

}  // namespace

Result<ImageFile> ImageFile::read(const std::filesystem::path& path) {
    return read_file(path, most_image_bytes).map([&](std::string bytes) { return ImageFile{path, std::move(bytes)}; });
}

Result<glm::ivec2> ImageFile::size() const {
    return measure(path, bytes);
}

Result<std::vector<Image>> ImageFile::decode(std::span<const std::string> layers) const {
    if (!layers.empty()) return fail(ErrorCode::invalid, quote(path.string()) + " has no layers");
    auto image = decode_with<Colour>(*this, stbi_load_from_callbacks);
    if (!image) return fail(image.error());
    std::vector<Image> frames;
    frames.push_back(std::move(*image));
    return frames;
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
    return ImageFile::read(path).and_then(
        [](const ImageFile& file) { return decode_with<DeepColour>(file, stbi_load_16_from_callbacks); });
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
