#include "bake/band.hpp"

#include <algorithm>

#include <glm/common.hpp>

namespace laige {
namespace {

/// About the most in a band, so that one page is work for several cores.
constexpr int band_texels = 1 << 18;

int divided_up(int number, int divisor) {
    return (number + divisor - 1) / divisor;
}

/// Adds the bands for the rows from `top` to `end`, which hold these pictures.
void add_bands(const PagePlan& page, std::span<const PlacedPicture> pictures, int top, int end,
               std::vector<PagePlan>& bands) {
    if (top == end) return;
    const int count = divided_up(end - top, std::max(1, band_texels / page.size.x));
    // A multiple of four, so that each band's coverage fills whole bytes.
    const int rows = divided_up(end - top, 4 * count) * 4;
    for (; top < end; top += rows) {
        PagePlan& band = bands.emplace_back(PagePlan{{page.size.x, std::min(rows, end - top)}, page.padding, {}});
        for (const auto& [picture, at] : pictures) {
            const int first = at.y - page.padding - top;
            if (first < band.size.y && first + room_for(picture.size, page.padding).y > 0)
                band.pictures.push_back({picture, {at.x, at.y - top}});
        }
    }
}

}  // namespace

glm::ivec2 room_for(glm::ivec2 size, int padding) {
    return padding == 0 ? size : (size + 2 * padding + atlas_block - 1) / atlas_block * atlas_block;
}

Digest PagePlan::digest() const {
    Hasher hasher("band");
    hasher.add(size, padding);
    for (const auto& [picture, at] : pictures) hasher.add(picture.digest, at);
    return hasher.digest();
}

std::vector<PagePlan> bands_of(const PagePlan& page) {
    std::vector<PlacedPicture> sorted = page.pictures;
    std::ranges::sort(sorted, {}, [](const PlacedPicture& placed) { return std::pair(placed.at.y, placed.at.x); });
    std::vector<PagePlan> bands;
    auto first = sorted.begin();
    int top = 0;
    int end = 0;
    for (auto next = first; next != sorted.end(); ++next) {
        if (next->at.y - page.padding >= end) {
            add_bands(page, {first, next}, top, end, bands);
            first = next;
            top = end;
        }
        end = std::max(end, next->at.y - page.padding + room_for(next->picture.size, page.padding).y);
    }
    add_bands(page, {first, sorted.end()}, top, end, bands);
    add_bands(page, {}, end, page.size.y, bands);
    return bands;
}

/// A pixel is seen if it has half the picture's greatest alpha: a ghost can be picked, and a baked shadow cannot.
void BandEncoder::paste(const Image& image, int greatest_alpha, glm::ivec2 corner, int padding) {
    const glm::ivec2 end = room_for(image.size, padding) - padding;
    for (int y = std::max(-padding, -corner.y); y < std::min(end.y, colour_.size.y - corner.y); ++y) {
        for (int x = -padding; x < end.x; ++x) {
            const glm::ivec2 at(x, y);
            const Colour pixel = image[glm::clamp(at, glm::ivec2(0), image.size - 1)];
            colour_[corner + at] = pixel;
            if (2 * pixel.a >= greatest_alpha)
                coverage_[corner + at] = pixel.a >= opaque_alpha ? Coverage::opaque : Coverage::seen;
        }
    }
}

EncodedPage BandEncoder::encode(const PagePlan& band, const PixelStore& pixels) {
    colour_.size = coverage_.size = band.size;
    colour_.pixels.assign(static_cast<std::size_t>(band.size.x) * band.size.y, transparent);
    coverage_.pixels.assign(colour_.pixels.size(), Coverage::clear);
    for (const auto& [picture, at] : band.pictures)
        paste(pixels.at(picture.digest), picture.greatest_alpha, at, band.padding);
    return encoder_.page({reinterpret_cast<const std::uint8_t*>(colour_.pixels.data()), colour_.pixels.size() * 4},
                         coverage_.pixels);
}

}  // namespace laige
