#include "bake/height_maps.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "bake/height_casting.hpp"
#include "internal/seams.hpp"

namespace laige {

HeightLevels HeightMaps::encode(Raster<float> heights, const Raster<std::uint8_t>& clearances) {
    const Digest digest = Hasher("heights")
                              .add(heights.size, digest_of(std::as_bytes(std::span(heights.pixels))),
                                   digest_of(std::as_bytes(std::span(clearances.pixels))))
                              .digest();
    const auto [entry, added] = encoded_.try_emplace(digest);
    if (!added) return entry->second.levels;

    fill_from_nearest(heights);
    const auto [lowest, highest] = std::ranges::minmax(heights.pixels);
    const float unit = (highest - lowest) / UINT16_MAX;
    std::vector<std::uint16_t> levels(heights.pixels.size());
    for (std::size_t index = 0; index < levels.size(); ++index) {
        const long exact =
            unit > 0 ? std::min<long>(std::lround((heights.pixels[index] - lowest) / unit), UINT16_MAX) : 0;
        const long clearance = clearances.pixels.empty() ? full_clearance : clearances.pixels[index];
        // Rounded down, so that a top never rises into what stands on it.
        levels[index] =
            static_cast<std::uint16_t>((std::max(exact - clearance, 0L) & ~long{full_clearance}) | clearance);
    }
    if (!encoder_) encoder_.emplace();
    entry->second = {{digest, heights.size, lowest, unit}, encoder_->height_levels(levels)};
    return entry->second.levels;
}

HeightLevels HeightMaps::encode(Digest source, const std::function<Raster<float>()>& make) {
    if (const auto known = cache_.recall<HeightLevels>(source)) return *known;
    const HeightLevels levels = encode(make());
    cache_.remember(source, levels);
    return levels;
}

std::uint32_t HeightMaps::add(const HeightLevels& levels, const Location& where) {
    std::vector<HeightMapRecord>& table = writer_.tables().height_maps;
    const auto [entry, added] = indices_.try_emplace(levels.digest, table.size());
    if (!added) return entry->second;
    texels_ += static_cast<std::uint64_t>(levels.size.x) * levels.size.y;
    if (texels_ > max_height_texels)
        diagnostics_.error(
            where, fmt::format("a pack holds at most {} texels that have a shape; split it", max_height_texels));

    std::vector<std::byte> bytes;
    if (const auto fresh = encoded_.find(levels.digest); fresh != encoded_.end()) {
        bytes.swap(fresh->second.bytes);
        cache_.write_blob(levels.digest, bytes);
    } else {
        cache_.read_blob(levels.digest, bytes);
    }
    table.push_back({writer_.add_to_pixels(bytes), static_cast<std::uint16_t>(levels.size.x),
                     static_cast<std::uint16_t>(levels.size.y), levels.lowest, levels.unit});
    return entry->second;
}

}  // namespace laige
