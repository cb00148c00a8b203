// Raising and lowering land, with slopes round it.
#include <algorithm>
#include <array>
#include <climits>
#include <unordered_map>

#include <glm/common.hpp>

#include "world/world_state.hpp"

namespace laige {
namespace {

/// In the order of a slope's rises.
constexpr std::array<glm::ivec2, 4> cell_corners{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};

constexpr int most_side = 1024;

/// Works on heights times the direction, so that lowering is raising.
class Sculptor {
public:
    Sculptor(Terrain& terrain, std::uint32_t tilemap, int direction)
        : terrain_(terrain), tilemap_(tilemap), direction_(direction) {}

    /// Raises the lowest of the area's corners by one step, and with them all that would be left too steep.
    void step(CellRect area) {
        ++step_;
        int lowest = INT_MAX;
        for_each_corner(area, [&](glm::ivec2 /*point*/, int height) { lowest = std::min(lowest, height); });
        for_each_corner(area, [&](glm::ivec2 point, int height) {
            if (height == lowest) pending_.emplace_back(point, height);
        });
        while (!pending_.empty()) {
            const glm::ivec3 corner = pending_.back();
            pending_.pop_back();
            lift(corner, corner.z);
        }
    }

    Result<CellRect> write(const SceneMark& mark) {
        if (first_.x > last_.x) return CellRect();
        const CellRect rect{first_, last_ - first_ + 1};
        std::vector<int> heights(rect.area());
        std::vector<Slope> slopes(rect.area());
        if (auto read = terrain_.read(tilemap_, rect, {.heights = heights}, mark); !read) return fail(read.error());
        for (int index = 0; index < std::ssize(heights); ++index) {
            const glm::ivec2 at = first_ + glm::ivec2(index % rect.size.x, index / rect.size.x);
            const auto found = cells_.find(key_of(at));
            slopes[index] = terrain_.stored_slope(tilemap_, at);
            if (found == cells_.end() || found->second.lifted_in == glm::ivec4(0)) continue;
            const glm::ivec4 corners = found->second.heights * direction_;
            const int height = heights[index] = std::min({corners.x, corners.y, corners.z, corners.w});
            slopes[index] = {corners.x - height, corners.y - height, corners.z - height, corners.w - height};
        }
        return terrain_.write(tilemap_, rect, {.heights = heights, .slopes = slopes}).map([&] { return rect; });
    }

private:
    struct Land {
        glm::ivec4 heights{};
        bool is_pliable = false;  ///< It has a tile, and that has no slope of its own.
        glm::ivec4 lifted_in{};   ///< The last step in which each corner rose, or 0.
    };

    static std::uint64_t key_of(glm::ivec2 at) {
        return std::uint64_t{static_cast<std::uint32_t>(at.y)} << 32 | static_cast<std::uint32_t>(at.x);
    }

    Land& land_at(glm::ivec2 at) {
        const auto [entry, added] = cells_.try_emplace(key_of(at));
        if (added) {
            const std::uint32_t tile = terrain_.stored_tile(tilemap_, at);
            const auto [height, slope] = terrain_.surface(tilemap_, at);
            const auto [a, b, c, d] = slope.rises;
            entry->second = {(glm::ivec4(a, b, c, d) + height) * direction_,
                             tile != 0 && terrain_.slope_of_tile(tile).is_level()};
        }
        return entry->second;
    }

    /// Of the area's cells, or if it has none, of all the cells that touch it.
    void for_each_corner(CellRect area, const auto& visit) {
        const int border = area.area() == 0 ? 1 : 0;
        const glm::ivec2 end = area.corner + area.size;
        for (glm::ivec2 at = area.corner - border; at.y < end.y + border; ++at.y) {
            for (at.x = area.corner.x - border; at.x < end.x + border; ++at.x) {
                const Land& land = land_at(at);
                for (int corner = 0; land.is_pliable && corner < 4; ++corner) {
                    const glm::ivec2 point = at + cell_corners[corner];
                    if (glm::clamp(point, area.corner, end) == point) visit(point, land.heights[corner]);
                }
            }
        }
    }

    /// The cells that have the point at another height are across a cliff, and stay.
    void lift(glm::ivec2 point, int height) {
        for (int corner = 0; corner < 4; ++corner) {
            const glm::ivec2 at = point - cell_corners[corner];
            Land& land = land_at(at);
            if (!land.is_pliable || land.heights[corner] != height || land.lifted_in[corner] == step_) continue;
            ++land.heights[corner];
            land.lifted_in[corner] = step_;
            first_ = glm::min(first_, at);
            last_ = glm::max(last_, at);
            for (int other = 0; other < 4; ++other) {
                // What was steep already may get steeper, as far as a slope can.
                const int drop = height - land.heights[other];
                if ((drop == 1 || drop == max_rise) && land.lifted_in[other] != step_)
                    pending_.emplace_back(at + cell_corners[other], height - drop);
            }
        }
    }

    Terrain& terrain_;
    std::uint32_t tilemap_;
    int direction_;
    int step_ = 0;
    std::unordered_map<std::uint64_t, Land> cells_;
    std::vector<glm::ivec3> pending_;  ///< Points, each with the height from which it is to rise.
    glm::ivec2 first_{INT_MAX};
    glm::ivec2 last_{INT_MIN};
};

}  // namespace

Result<CellRect> World::raise_land(TilemapId tilemap, CellRect area, int steps) {
    if (!state_->has(tilemap)) return state_->refuse(tilemap);
    constexpr int most_steps = 64;
    if (!Limit{0, most_side}.contains(glm::dvec2(area.size)) || !limits::coordinate.contains(glm::dvec2(area.corner)) ||
        steps < -most_steps || steps > most_steps)
        return fail(ErrorCode::invalid,
                    "land is raised inside the world, by at most 64 steps and on at most 1024 cells a side");
    Terrain& terrain = state_->terrain;
    if (auto allowed = terrain.check_slope(index_of(tilemap), {}); !allowed) return fail(allowed.error());
    Sculptor sculptor(terrain, index_of(tilemap), steps < 0 ? -1 : 1);
    for (int step = 0; step < std::abs(steps); ++step) sculptor.step(area);
    return terrain.chunks().take_failure().and_then([&] { return sculptor.write(state_->mark); });
}

}  // namespace laige
