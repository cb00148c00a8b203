#include <memory>
#include <new>

#include <libexif/exif-data.h>

#include "io/image_checks.hpp"

namespace laige::images {
namespace {

/// From a place in the upright picture to the stored one: the flips first, then the swap.
struct Orientation {
    bool flip_x = false;
    bool flip_y = false;
    bool swap_axes = false;
};

Orientation orientation_of(std::string_view bytes) {
    if (!bytes.starts_with("\xFF\xD8")) return {};
    const std::unique_ptr<ExifData, decltype(&exif_data_unref)> exif(
        exif_data_new_from_data(reinterpret_cast<const unsigned char*>(bytes.data()),
                                static_cast<unsigned>(bytes.size())),
        exif_data_unref);
    if (!exif) throw std::bad_alloc();
    const ExifEntry* entry = exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
    if (entry == nullptr || entry->format != EXIF_FORMAT_SHORT || entry->size < 2) return {};
    const int code = exif_get_short(entry->data, exif_data_get_byte_order(exif.get()));
    return {.flip_x = code == 2 || code == 3 || code == 6 || code == 7,
            .flip_y = code == 3 || code == 4 || code == 7 || code == 8,
            .swap_axes = code >= 5 && code <= 8};
}

template <class Pixel>
Raster<Pixel> upright(Raster<Pixel> stored, Orientation orientation) {
    const auto [flip_x, flip_y, swap_axes] = orientation;
    if (!flip_x && !flip_y && !swap_axes) return stored;
    Raster<Pixel> image(swap_axes ? glm::ivec2(stored.size.y, stored.size.x) : stored.size, {});
    for (int y = 0; y < image.size.y; ++y) {
        for (int x = 0; x < image.size.x; ++x) {
            const glm::ivec2 at(flip_x ? image.size.x - 1 - x : x, flip_y ? image.size.y - 1 - y : y);
            image[{x, y}] = stored[swap_axes ? glm::ivec2(at.y, at.x) : at];
        }
    }
    return image;
}

ClaimedSize still_size(std::string_view bytes) {
    if (const std::string_view reason = reason_to_refuse(bytes); !reason.empty()) throw Refusal(std::string(reason));
    if (const ClaimedSize size = png_size(bytes); size.x != 0) return size;
    glm::ivec2 size{};
    const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
    if (stbi_info_from_memory(data, static_cast<int>(bytes.size()), &size.x, &size.y, nullptr) == 0)
        throw Refusal(std::string(unknown_format));
    // A BMP stored from the top has a negative height.
    const ClaimedSize stored(size.x, std::abs(std::int64_t{size.y}));
    return orientation_of(bytes).swap_axes ? ClaimedSize(stored.y, stored.x) : stored;
}

template <class Pixel>
Raster<Pixel> decode_as_stored(std::string_view bytes, auto load) {
    require(!is_damaged_png(bytes));
    ImageStream stream(bytes);
    glm::ivec2 size{};
    const std::unique_ptr<void, decltype(&stbi_image_free)> pixels(
        load(&ImageStream::callbacks, &stream, &size.x, &size.y, nullptr, 4), stbi_image_free);
    if (const char* why = stbi_failure_reason(); !pixels && why != nullptr && why == std::string_view("outofmem"))
        throw std::bad_alloc();
    require(pixels != nullptr && !stream.ended_early() && size.x > 0 && size.y > 0);
    Raster<Pixel> image;
    image.size = size;
    const auto* first = static_cast<const Pixel*>(pixels.get());
    image.pixels.assign(first, first + static_cast<std::size_t>(size.x) * size.y);
    return image;
}

std::vector<Image> decode_still(std::string_view bytes, std::span<const std::string> /*layers*/) {
    std::vector<Image> frames;
    frames.push_back(upright(decode_as_stored<Colour>(bytes, stbi_load_from_callbacks), orientation_of(bytes)));
    return frames;
}

}  // namespace

const Format still{.matches = [](std::string_view /*start*/) { return true; },
                   .size = still_size,
                   .timeline = [](std::string_view /*bytes*/) { return Timeline(); },
                   .decode = decode_still};

Raster<DeepColour> decode_deep_still(std::string_view bytes) {
    return upright(decode_as_stored<DeepColour>(bytes, stbi_load_16_from_callbacks), orientation_of(bytes));
}

}  // namespace laige::images
