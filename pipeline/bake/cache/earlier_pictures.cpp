#include "bake/cache/earlier_pictures.hpp"

#include <algorithm>
#include <cstring>

#include <zstd.h>

namespace laige {
namespace {

Digest places_key() {
    return Hasher("places").digest();
}

std::vector<PictureInBand> earlier_places(BakeCache& cache) {
    std::vector<std::byte> bytes;
    cache.read_blob(places_key(), bytes);
    std::vector<PictureInBand> places(bytes.size() / sizeof(PictureInBand));
    std::ranges::copy(bytes, std::as_writable_bytes(std::span(places)).begin());
    return places;
}

Image earlier_band(const PictureInBand& place, BakeCache& cache) {
    std::vector<std::byte> bytes;
    cache.read_blob(place.band, bytes);
    cache.forget_blob(place.band);
    Image band(place.band_size, transparent);
    const std::size_t size = band.pixels.size() * sizeof(Colour);
    if (ZSTD_decompress(band.pixels.data(), size, bytes.data(), bytes.size()) != size) throw DamagedCache();
    return band;
}

}  // namespace

void remember_places(std::span<const PictureInBand> places, BakeCache& cache) {
    cache.write_blob(places_key(), std::as_bytes(places));
}

void restore_pictures(std::span<const PagePlan* const> bands, PixelStore& pixels, BakeCache& cache) {
    DigestMap<Image*> wanted;
    std::int64_t missing_rows = 0;
    for (const PagePlan* band : bands) {
        for (const auto& [picture, at] : band->pictures) {
            const auto [entry, added] = pixels.try_emplace(picture.digest, picture.size, transparent);
            if (!added) continue;
            wanted.emplace(picture.digest, &entry->second);
            missing_rows += picture.size.y;
        }
    }
    if (wanted.empty()) return;

    Image band;
    std::optional<Digest> decoded;
    for (const PictureInBand& place : earlier_places(cache)) {
        const auto found = wanted.find(place.picture);
        if (found == wanted.end()) continue;
        if (std::exchange(decoded, place.band) != place.band) band = earlier_band(place, cache);
        Image& image = *found->second;
        for (int y = std::max(0, -place.at.y); y < std::min(image.size.y, band.size.y - place.at.y); ++y) {
            std::copy_n(&band[place.at + glm::ivec2(0, y)], image.size.x, &image[{0, y}]);
            --missing_rows;
        }
    }
    if (missing_rows != 0) throw DamagedCache();
}

}  // namespace laige
