#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "gl/mipmaps.hpp"

namespace laige {

/// Texels of a page that one or more frames show, and all else that their mipmaps depend on.
struct AtlasRegion {
    glm::ivec2 position{};
    glm::ivec2 size{};
    std::optional<BlockGeometry> block;
    bool has_mipmaps = true;

    friend bool operator==(const AtlasRegion&, const AtlasRegion&) = default;
};

struct AtlasRegions {
    explicit AtlasRegions(const PackTables& tables);

    /// For each of the pack's pages, in an order that does not depend on that of the frames.
    std::vector<std::vector<AtlasRegion>> by_page;
    std::vector<std::uint32_t> of_frame;  ///< Its region's place among its page's.
};

}  // namespace laige
