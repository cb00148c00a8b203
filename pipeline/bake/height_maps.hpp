#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "bake/cache/bake_cache.hpp"
#include "laige/diagnostics.hpp"
#include "laige/image.hpp"
#include "laige/pack_writer.hpp"

namespace laige {

/// All of a height map but its texels.
struct HeightLevels {
    Digest digest;  ///< Of the heights that it was made from.
    glm::ivec2 size{};
    float lowest = 0;
    float unit = 0;
};

/// Compresses height maps and adds them to the pack, equal ones once. The cache keeps them for the next bake.
class HeightMaps {
public:
    HeightMaps(BakeCache& cache, PackWriter& writer, Diagnostics& diagnostics)
        : cache_(cache), writer_(writer), diagnostics_(diagnostics) {}

    /// Pixels without a height take the nearest. Without `clearances`, all are full.
    HeightLevels encode(Raster<float> heights, const Raster<std::uint8_t>& clearances = {});

    /// `encode(make())`, unless the cache has the result. `source` is a digest of all that `make` depends on.
    HeightLevels encode(Digest source, const std::function<Raster<float>()>& make);

    /// Takes what `encode` gave in this bake or the last, and gives its index in the pack. Throws `DamagedCache`.
    std::uint32_t add(const HeightLevels& levels, const Location& where);

private:
    struct Encoded {
        HeightLevels levels;
        std::vector<std::byte> bytes;  ///< Until it is added.
    };

    BakeCache& cache_;
    PackWriter& writer_;
    Diagnostics& diagnostics_;
    std::optional<PackEncoder> encoder_;
    DigestMap<Encoded> encoded_;
    DigestMap<std::uint32_t> indices_;
    std::uint64_t texels_ = 0;
};

}  // namespace laige
