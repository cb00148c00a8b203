// Which cells an eye can see.
#include <algorithm>
#include <cmath>
#include <limits>

#include "light/caster_fan.hpp"
#include "light/caster_grid.hpp"
#include "world/world_state.hpp"

namespace laige {
namespace {

constexpr Limit sight_radius{0, 128};

/// A line that only touches a top passes. One that touches a side does not, or it would slip between two corners.
constexpr double slack = 1.0 / 1024;

struct Line {
    glm::dvec3 from;
    glm::dvec3 way;

    glm::dvec3 at(double share) const { return from + way * share; }
};

/// The shares of a line between which it is over or under a caster. Its very start is left out.
Between<double> crossing_of(const Line& line, const Caster& caster) {
    Between<double> shares{2 * slack / (glm::length(glm::dvec2(line.way)) + 1), 1};
    for (const int axis : {0, 1}) {
        const double low = caster.low[axis] - line.from[axis];
        const double high = caster.high[axis] - line.from[axis];
        const double way = line.way[axis];
        if (way == 0 && (low > 0 || high < 0)) return {1, 0};
        if (way != 0)
            shares = {std::max(shares.low, std::min(low / way, high / way)),
                      std::min(shares.high, std::max(low / way, high / way))};
    }
    return shares;
}

bool blocks(const Caster& caster, const Line& line) {
    const Between<double> crossing = crossing_of(line, caster);
    const double first = crossing.low;
    const double last = crossing.high;
    if (first > last + 1e-9 || std::max(line.at(first).z, line.at(last).z) <= caster.bottom + slack) return false;
    const auto is_below_top = [&](double share) {
        const glm::dvec3 point = line.at(share >= first ? std::min(share, last) : first);
        return point.z < caster.top_at(point) - slack;
    };
    // A sloped top may have a ridge along either diagonal.
    const glm::dvec2 within = glm::dvec2(line.from) - glm::dvec2(caster.low);
    return is_below_top(first) || is_below_top(last) ||
           (!caster.slope.is_level() && (is_below_top((within.y - within.x) / (line.way.x - line.way.y)) ||
                                         is_below_top((1 - within.x - within.y) / (line.way.x + line.way.y))));
}

bool stands_on(const Caster& caster, glm::dvec2 point) {
    return point.x >= caster.low.x && point.x < caster.high.x && point.y >= caster.low.y && point.y < caster.high.y;
}

/// The highest top there that is not above the eye. Failing that, the lowest of the ground's, or else 0.
double floor_at(const CasterGrid& grid, glm::dvec2 point, double eye) {
    std::optional<double> below;
    std::optional<double> above;
    grid.any_near({point, point}, [&](const Caster& caster) {
        if (!stands_on(caster, point)) return false;
        const double top = caster.top_at(point);
        if (top <= eye + slack) below = std::max(below.value_or(top), top);
        if (top > eye + slack && caster.owner == no_index) above = std::min(above.value_or(top), top);
        return false;
    });
    return below.value_or(above.value_or(0));
}

/// What the eye looks at in a cell. The cell is seen if either point is.
struct Target {
    glm::dvec3 middle;
    /// Just before the nearest edge of a wall in the cell. From the side, the walls beside it hide its middle.
    std::optional<glm::dvec3> edge;
};

std::optional<glm::dvec3> edge_of_wall_at(const CasterGrid& grid, glm::dvec2 middle, glm::dvec3 eye) {
    std::optional<glm::dvec3> edge;
    grid.any_near({middle, middle}, [&](const Caster& caster) {
        if (!stands_on(caster, middle) || caster.bottom > eye.z || caster.top_at(middle) <= eye.z) return false;
        const Area in_cell{glm::max(glm::dvec2(caster.low), middle - 0.5),
                           glm::min(glm::dvec2(caster.high), middle + 0.5)};
        const auto [low, high] = grown(in_cell, 4 * slack);
        edge.emplace(glm::clamp(glm::dvec2(eye), low, high), eye.z);
        return true;
    });
    return edge;
}

bool sees(const CasterFan& fan, glm::dvec3 eye, const Target& target) {
    const auto hides_middle = [&](const Caster& caster) {
        const bool is_of_its_cell = stands_on(caster, target.middle) && caster.bottom <= target.middle.z;
        return !is_of_its_cell && blocks(caster, {eye, target.middle - eye});
    };
    if (!fan.any_before(target.middle, hides_middle)) return true;
    if (!target.edge) return false;
    const Line to_edge{eye, *target.edge - eye};
    return !fan.any_before(*target.edge, [&](const Caster& caster) { return blocks(caster, to_edge); });
}

}  // namespace

Result<std::vector<glm::ivec2>> World::visible_cells(glm::vec3 eye, float radius, float height) {
    if (!is_inside_world(eye)) return fail(ErrorCode::invalid, "the eye must be inside the world");
    if (!sight_radius.contains(radius)) return fail(ErrorCode::invalid, "the radius must be from 0 to 128");
    if (!limits::height.contains(height)) return fail(ErrorCode::invalid, "the height must be from -2047 to 2047");

    const Area area = grown({glm::dvec2(eye), glm::dvec2(eye)}, radius);
    const CellRect cells = blocks_round(area);
    CasterGrid grid;
    add_tile_casters(*state_, blocks_round(grown(area, state_->tile_solids.overhang())), false, grid.casters());
    SpriteCasters(*state_).add_objects(grown(area, 1), 0, grid.casters());
    grid.file(cells, 0);

    std::vector<Target> targets;
    double lowest = eye.z;
    for (std::size_t place = 0; place < cells.area(); ++place) {
        const glm::ivec2 cell = cells.corner + glm::ivec2(place % cells.size.x, place / cells.size.x);
        const glm::dvec2 middle = glm::dvec2(cell) + 0.5;
        if (glm::length(middle - glm::dvec2(eye)) > radius || !limits::coordinate.contains(middle)) continue;
        targets.push_back({{middle, floor_at(grid, middle, eye.z) + height}, edge_of_wall_at(grid, middle, eye)});
        lowest = std::min(lowest, targets.back().middle.z);
    }

    // Most of the ground is below every line of sight.
    std::erase_if(grid.casters(), [&](const Caster& caster) { return caster.highest() <= lowest; });
    const CasterFan fan(grid.casters(), eye, radius, slack);
    std::vector<glm::ivec2> visible;
    for (const Target& target : targets) {
        if (sees(fan, eye, target)) visible.emplace_back(glm::floor(glm::dvec2(target.middle)));
    }
    return state_->unless_failed(std::move(visible));
}

}  // namespace laige
