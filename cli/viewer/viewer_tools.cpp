#include <algorithm>
#include <cstdlib>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "viewer/viewer.hpp"

// Which cells the tools reach.
namespace laige::cli {
namespace {

struct Sample {
    glm::dvec2 screen;
    std::optional<Target> target;
};

/// Whether they are one cell, or level with each other and share an edge.
bool adjoin(const std::optional<Target>& a, const std::optional<Target>& b) {
    if (!a || !b) return !a && !b;
    const glm::ivec2 apart = glm::abs(a->cell - b->cell);
    return a->tilemap == b->tilemap && a->height == b->height && apart.x + apart.y <= 1;
}

}  // namespace

std::optional<Target> Viewer::target_at(glm::dvec2 screen) {
    const std::vector<ListedTilemap> tilemaps = world().tilemaps();
    if (tilemaps.empty()) return std::nullopt;
    // Painting goes by the cell under the cursor, whatever stands there; the other tools go by the tile that shows.
    const bool by_tilemap = controls_.brush.tool != Tool::paint;
    const auto hit = frame_->pick(
        screen, {.objects = false, .sprites = false, .tilemap = by_tilemap ? controls_.brush.tilemap : std::nullopt});
    Target target{controls_.brush.tilemap.value_or(hit ? hit->tilemap : tilemaps.front().id),
                  hit ? hit->cell : View(world().projection(), camera_).grid_pick(screen)};
    const auto ground = std::ranges::find(tilemaps, TilemapKind::ground, &ListedTilemap::kind);
    const Tool tool = controls_.brush.tool;
    if ((tool == Tool::raise || tool == Tool::lower || slopes_land(tool)) &&
        tilemaps[index_of(target.tilemap)].follows_ground && ground != tilemaps.end())
        target.tilemap = ground->id;
    const auto cell = world().cell(target.tilemap, target.cell);
    if (!cell) return std::nullopt;
    target.height = cell->height;
    target.slope = cell->slope;
    if (hit && slopes_land(tool)) {
        const glm::dvec2 corner = glm::round(glm::dvec2(hit->point));
        if (glm::distance(corner, glm::dvec2(hit->point)) < 0.3) target.corner = corner;
    }
    return target;
}

/// Halves the line until the ends of each piece lie close together on cells that share an edge, between which no other
/// cell fits. So there are only a few picks for each cell, at any zoom.
std::vector<Target> Viewer::targets_along(glm::dvec2 from, glm::dvec2 to) {
    constexpr double longest_piece = 8;
    const double shortest_piece = std::min(0.25, camera_.zoom * world().projection().tile_size().y / 16);
    const auto sample = [&](glm::dvec2 screen) {
        const bool inside = screen == glm::clamp(screen, glm::dvec2(0), glm::dvec2(camera_.viewport));
        return Sample{screen, inside ? target_at(screen) : std::nullopt};
    };
    std::vector<Target> targets;
    Sample reached = sample(from);
    for (std::vector<Sample> ahead{sample(to)}; !ahead.empty();) {
        const Sample next = ahead.back();
        const double length = glm::distance(reached.screen, next.screen);
        if (length > (adjoin(reached.target, next.target) ? longest_piece : shortest_piece)) {
            ahead.push_back(sample((reached.screen + next.screen) / 2.0));
            continue;
        }
        if (next.target && (targets.empty() || targets.back() != *next.target)) targets.push_back(*next.target);
        reached = next;
        ahead.pop_back();
    }
    return targets;
}

/// From where the stroke has got to, if one is under way.
void Viewer::use_tool(glm::dvec2 screen) {
    // Earlier events of this frame may have moved the camera or the ground.
    if (!build()) return;
    const View view(world().projection(), camera_);
    const glm::dvec2 from = stroked_to_ ? view.world_to_screen({*stroked_to_, 0}) : screen;
    stroked_to_ = view.screen_to_world(screen);
    for (const Target& target : targets_along(from, screen)) {
        const Tool tool = controls_.brush.tool;
        const CellRect area = target.corner ? CellRect{*target.corner, {0, 0}} : CellRect{target.cell, {1, 1}};
        const auto applied = slopes_land(tool) ? editor_.raise_land(target.tilemap, area, tool == Tool::hill ? 1 : -1)
                                               : editor_.apply(tool, target.tilemap, target.cell, controls_.brush.tile);
        if (!applied) readout_.message = printable(applied.error().message);
    }
}

void Viewer::take_tile() {
    const auto cursor = window_.cursor();
    const auto hit =
        cursor ? frame_->pick(*cursor, {.objects = false, .tilemap = controls_.brush.tilemap}) : std::nullopt;
    if (!hit) return;
    if (const auto cell = world().cell(hit->tilemap, hit->cell); cell && cell->tile != no_tile)
        controls_.brush = {Tool::paint, cell->tile, controls_.brush.tilemap};
}

}  // namespace laige::cli
