#include "frame/draping.hpp"

#include <cmath>

#include "frame/geometry.hpp"

namespace laige {
namespace {

/// One that reaches more tiles from its position stays level.
constexpr double widest_drape = 32;

/// The ground tilemap whose surface is within half a step of the point.
std::optional<std::uint32_t> ground_at(Terrain& terrain, glm::ivec2 cell, glm::dvec3 within) {
    for (const std::uint32_t ground : terrain.grounds()) {
        if (terrain.highest_rise(ground) > 0 && !terrain.tilemaps()[ground].drifts && terrain.top(ground, cell) &&
            std::abs(terrain.surface(ground, cell).height_at(within) - within.z) <= 0.5)
            return ground;
    }
    return std::nullopt;
}

}  // namespace

bool drape(SceneState& world, const Viewpoint& view, const Instance& quad, const FramePart& part,
           const std::function<void(const Instance&, const FramePart&)>& visit) {
    if (quad.shape() != Shape::flat || !(std::abs(quad.x) + std::abs(quad.y) < 2 * max_coordinate)) return false;
    Terrain& terrain = world.terrain;
    const glm::vec2 whole = glm::floor(glm::vec2(quad.x, quad.y));
    const glm::dvec2 within = glm::vec2(quad.x, quad.y) - whole;
    const glm::ivec2 cell = glm::ivec2(whole) + view.anchor;
    const std::optional<std::uint32_t> ground = ground_at(terrain, cell, {within, quad.z});
    if (!ground) return false;

    const Placement flat = place(view.projection, view.anchor, quad, FrameView::of(world.tables, part));
    PixelBox tiles{within, within};
    for (int corner = 0; corner < 4; ++corner) {
        const glm::dvec2 point = within + view.projection.to_ground(flat.pixel_of(flat.outline(corner)) - flat.origin);
        tiles = united(tiles, {point, point});
    }
    if (!(std::max({-tiles.min.x, -tiles.min.y, tiles.max.x, tiles.max.y}) <= widest_drape)) return false;
    const glm::ivec2 first = glm::floor(tiles.min);
    const glm::ivec2 size = glm::ivec2(glm::floor(tiles.max)) - first + 1;
    const auto offset_of = [&](int index) { return first + glm::ivec2(index % size.x, index / size.x); };
    int level_cells = 0;
    while (level_cells < size.x * size.y && terrain.surface(*ground, cell + offset_of(level_cells)).slope.is_level())
        ++level_cells;
    if (level_cells == size.x * size.y) return false;

    const CellSurface under = terrain.surface(*ground, cell);
    // What has sunk a little lies on the ground.
    const double lift = std::max(quad.z - under.height_at(within), 0.0);
    for (int index = 0; index < size.x * size.y; ++index) {
        const glm::ivec2 offset = offset_of(index);
        const CellSurface top =
            terrain.top(*ground, cell + offset) ? terrain.surface(*ground, cell + offset) : CellSurface{under.height};
        for (const Facet& facet : Facets(top.slope)) {
            if (facet.share_seen(view.ray) <= 0) continue;
            Instance piece = quad;
            piece.z = static_cast<float>(top.height + facet.rise_at(within - glm::dvec2(offset)) + lift);
            FramePart on_facet = part;
            on_facet.stance = {.gradient = facet.gradient,
                               .cell = offset,
                               .without = static_cast<std::int8_t>(facet.without),
                               .draped = true};
            visit(piece, on_facet);
        }
    }
    return true;
}

}  // namespace laige
