#pragma once

#include <algorithm>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include <glm/common.hpp>

#include "laige/scene.hpp"

namespace laige::tiled {

/// Small patches, since a staggered map's rectangle is a slanted band of cells.
class PatchSet {
public:
    void set(glm::ivec2 cell, std::uint32_t tile) {
        const glm::ivec2 origin = origin_of(cell);
        if (!last_ || last_->origin != origin) {
            last_ = &patches_[order_of(origin)];
            const glm::ivec2 end = glm::min((cell | (side - 1)), max_cell) + 1;
            if (last_->tiles.pixels.empty()) *last_ = {origin, {end - origin, 0}, {}};
        }
        last_->tiles[cell - origin] = static_cast<std::int32_t>(tile + 1);
    }

    std::vector<Patch> list() && {
        std::vector<Patch> all;
        all.reserve(patches_.size());
        for (auto& [place, patch] : patches_) all.push_back(std::move(patch));
        return all;
    }

    /// `patches` are those that `list` gave.
    static bool has_tile(std::span<const Patch> patches, glm::ivec2 cell) {
        const auto found = std::ranges::lower_bound(patches, order_of(origin_of(cell)), {},
                                                    [](const Patch& patch) { return order_of(patch.origin); });
        return found != patches.end() && found->tiles.contains(cell - found->origin) &&
               found->tiles[cell - found->origin] != 0;
    }

private:
    static constexpr int side = 8;

    static glm::ivec2 origin_of(glm::ivec2 cell) { return glm::max(cell & ~(side - 1), min_cell); }
    static std::pair<int, int> order_of(glm::ivec2 origin) { return {origin.y, origin.x}; }

    std::map<std::pair<int, int>, Patch> patches_;
    Patch* last_ = nullptr;
};

}  // namespace laige::tiled
