#include "tiled/tile_layer_importer.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

namespace laige::tiled {
namespace {

/// The pixels of a ground layer's height that its offset does not show. Blocks that stand on their cells may.
int unshown_rise(const MapLayer& layer, const TilemapDefinition& tilemap, double step) {
    if (tilemap.kind != TilemapKind::ground) return 0;
    const double rise = tilemap.height * step + std::min(layer.look.offset.y, 0.0);
    return static_cast<int>(std::lround(std::clamp<double>(rise, 0, max_pivot)));
}

}  // namespace

TilemapKind TileLayerImporter::kind_of(const LayerPlan& plan) const {
    if (plan.stands_in_world()) return static_cast<TilemapKind>(plan.settings.kind.value_or(LayerKind::ground));
    // Keys grow down the screen, and only an overlay is drawn without them.
    return plan.is_data() || map_.draws_upwards ? TilemapKind::overlay : TilemapKind::upright;
}

void TileLayerImporter::check(const MapLayer& layer, const LayerPlan& plan) const {
    if (!plan.settings.kind && map_.draws_upwards && scene_.depth == DepthRule::screen_row)
        throw Fault(layer.where, "a 'renderorder' that runs up is not supported with 'depth: screen_row'");
    if (plan.settings.kind == LayerKind::ground && plan.settings.lift.value_or(0) != 0)
        throw Fault(layer.where, "ground stands at a whole 'height', and has no 'lift'");
}

std::optional<std::uint32_t> TileLayerImporter::tile_of(Gid gid, glm::ivec2 stored, const Location& where) {
    const auto [entry, added] = tiles_.try_emplace(gid);
    std::optional<std::uint32_t>& tile = entry->second;
    if (!added) return tile;
    context_.attempt([&] {
        try {
            tile = art_.tile(resolve(gid, map_.ranges, where).value_or(TileRef()), where);
        } catch (const LimitFault&) {
            throw;
        } catch (const Fault& fault) {
            // A fault in the tileset is the same for each cell that uses it.
            if (fault.where.file != where.file || fault.where.line != where.line || fault.where.column != where.column)
                throw;
            throw Fault(where, fmt::format("{} (gid {} at cell {}, {})", fault.what(), gid, stored.x, stored.y));
        }
    });
    return tile;
}

void TileLayerImporter::add_block(const CellBlock& block, int rise, PatchSet& patches) {
    for (int y = 0; y < block.gids.size.y; ++y) {
        for (int x = 0; x < block.gids.size.x; ++x) {
            const Gid gid = block.gids[{x, y}];
            if ((gid & gid_number) == 0) continue;
            const glm::ivec2 stored = block.origin + glm::ivec2(x, y);
            const glm::ivec2 cell = grid_.cell(stored);
            if (std::min(cell.x, cell.y) < min_cell || std::max(cell.x, cell.y) > max_cell) {
                throw Fault(block.where, fmt::format("cell ({}, {}) is outside the world, which has {} to {}", cell.x,
                                                     cell.y, min_cell, max_cell));
            }
            const std::optional<std::uint32_t> tile = tile_of(gid, stored, block.where);
            if (!tile) continue;
            patches.set(cell, *tile);
            // A tile has one picture, so it sinks no further than suits every layer that has it.
            int& most_sink = scene_.tiles[*tile].most_sink;
            if (*tile >= placed_.size()) placed_.resize(*tile + 1);
            most_sink = placed_[*tile] ? std::min(most_sink, rise) : rise;
            placed_[*tile] = true;
        }
    }
}

void TileLayerImporter::add(const MapLayer& layer, const LayerPlan& plan) {
    context_.attempt([&] { check(layer, plan); });
    const LayerSettings& settings = plan.settings;
    TilemapDefinition tilemap;
    tilemap.name = layer.name;
    tilemap.kind = kind_of(plan);
    tilemap.layer = plan.number;
    tilemap.height = settings.height.value_or(0);
    if (tilemap.kind == TilemapKind::ground) {
        tilemap.base = settings.base;
    } else {
        tilemap.lift = settings.lift.value_or(0);
        tilemap.follows_ground = plan.follows_ground();
    }
    tilemap.tint = layer.look.colour();
    tilemap.visible = layer.look.visible && !plan.is_data();
    tilemap.descending_x = map_.draws_leftwards;
    tilemap.descending_y =
        map_.orientation != Orientation::orthogonal || (map_.draws_upwards && tilemap.kind == TilemapKind::overlay);
    tilemap.properties = layer.properties;
    PatchSet patches;
    const int rise = unshown_rise(layer, tilemap, scene_.projection.step());
    for (const CellBlock& block : layer.blocks) context_.attempt([&] { add_block(block, rise, patches); });
    tilemap.patches = std::move(patches).list();
    scene_.tilemaps.push_back(std::move(tilemap));
}

}  // namespace laige::tiled
