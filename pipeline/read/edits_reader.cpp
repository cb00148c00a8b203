#include <algorithm>
#include <climits>
#include <map>
#include <utility>

#include <fmt/format.h>

#include "internal/facets.hpp"
#include "laige/edits_file.hpp"
#include "laige/files.hpp"
#include "read/name_index.hpp"
#include "read/sections.hpp"

namespace laige {
namespace {

/// What the edits of one cell come to, and what the tilemap had there. Tiles count as in a `Patch`.
struct EditedCell {
    std::optional<std::int32_t> tile;
    std::optional<std::int32_t> height;
    std::optional<std::int32_t> slope;
    std::int32_t old_slope = 0;
    std::int32_t old_tile = 0;
    std::int32_t old_height = 0;
};

/// By y and then x.
using EditedCells = std::map<std::pair<int, int>, EditedCell>;

std::int32_t height_in(const Patch& patch, glm::ivec2 entry, const TilemapDefinition& tilemap) {
    return patch.heights.contains(entry) ? patch.heights[entry] : tilemap.height;
}

int default_base_of(const TilemapDefinition& tilemap) {
    int lowest = 0;
    for (const Patch& patch : tilemap.patches) {
        for (int y = 0; y < patch.tiles.size.y; ++y) {
            for (int x = 0; x < patch.tiles.size.x; ++x) {
                if (patch.tiles[{x, y}] != 0) lowest = std::min(lowest, height_in(patch, {x, y}, tilemap));
            }
        }
    }
    return lowest;
}

/// Empties the patch's edited cells, so that they give way to a later patch, and notes what they held.
void take_edited_cells(Patch& patch, const TilemapDefinition& tilemap, EditedCells& cells) {
    const glm::ivec2 end = patch.origin + patch.tiles.size;
    auto next = cells.lower_bound({patch.origin.y, patch.origin.x});
    while (next != cells.end() && next->first.first < end.y) {
        const auto [y, x] = next->first;
        if (x < patch.origin.x || x >= end.x) {
            next = cells.lower_bound({x < patch.origin.x ? y : y + 1, patch.origin.x});
            continue;
        }
        EditedCell& cell = (next++)->second;
        const glm::ivec2 entry = glm::ivec2(x, y) - patch.origin;
        if (cell.old_tile != 0 && patch.tiles[entry] == 0) continue;
        cell.old_tile = std::exchange(patch.tiles[entry], 0);
        cell.old_height = height_in(patch, entry, tilemap);
        cell.old_slope = patch.slopes.contains(entry) ? patch.slopes[entry] : 0;
    }
}

void append_to_row(Raster<std::int32_t>& row, std::int32_t value) {
    row.pixels.push_back(value);
    row.size = {row.size.x + 1, 1};
}

void write_edited_cells(EditedCells& cells, TilemapDefinition& tilemap) {
    // As in a running game, edits do not move the base.
    if (!tilemap.base) tilemap.base = default_base_of(tilemap);
    for (Patch& patch : tilemap.patches) take_edited_cells(patch, tilemap, cells);
    // A patch for each run of cells along x.
    glm::ivec2 run_end(INT_MIN);
    for (const auto& [place, cell] : cells) {
        const glm::ivec2 at(place.second, place.first);
        if (at != run_end) tilemap.patches.emplace_back().origin = at;
        append_to_row(tilemap.patches.back().tiles, cell.tile.value_or(cell.old_tile));
        append_to_row(tilemap.patches.back().heights, cell.height.value_or(cell.old_height));
        append_to_row(tilemap.patches.back().slopes, cell.slope.value_or(cell.old_slope));
        run_end = at + glm::ivec2(1, 0);
    }
}

/// Adds edits up by tilemap and cell.
class EditCollector {
public:
    EditCollector(Scene& scene, Diagnostics& diagnostics)
        : scene_(scene), diagnostics_(diagnostics), tilemaps_(scene.tilemaps, "tilemap"), tiles_(scene.tiles, "tile") {}

    void add(const Edit& edit) {
        const auto tile = tile_of(edit);
        const auto tilemap = tilemaps_.find(edit.tilemap);
        if (!tilemap) {
            tilemaps_.report(diagnostics_, edit.tilemap_where, edit.tilemap);
            return;
        }
        if ((edit.height || edit.slope) && scene_.tilemaps[*tilemap].follows_ground) {
            diagnostics_.error(
                edit.where, fmt::format("tilemap {} follows the ground; edit the ground's height, or give it `heights`",
                                        quote(edit.tilemap)));
            return;
        }
        if (const char* fault = edit.slope ? fault_of_slopes(scene_.depth, scene_.tilemaps[*tilemap].kind) : nullptr) {
            diagnostics_.error(edit.where, fault);
            return;
        }
        EditedCell& cell = cells_[*tilemap][{edit.cell.y, edit.cell.x}];
        if (tile) cell.tile = tile;
        if (edit.height) cell.height = edit.height;
        if (edit.slope) cell.slope = edit.slope->digits();
    }

    void write() {
        for (auto& [tilemap, cells] : cells_) write_edited_cells(cells, scene_.tilemaps[tilemap]);
    }

private:
    std::optional<std::int32_t> tile_of(const Edit& edit) const {
        if (!edit.tile) return std::nullopt;
        if (edit.tile->empty()) return 0;
        if (const auto index = tiles_.find(*edit.tile)) return static_cast<std::int32_t>(*index + 1);
        tiles_.report(diagnostics_, edit.tile_where, *edit.tile);
        return std::nullopt;
    }

    Scene& scene_;
    Diagnostics& diagnostics_;
    NameIndex tilemaps_;
    NameIndex tiles_;
    std::map<std::uint32_t, EditedCells> cells_;
};

/// A missing file is an error, since a misspelt or uncommitted one would drop its edits from the game unnoticed.
std::vector<Edit> read_named_edits(const std::filesystem::path& path, const yaml::Value& named_at) {
    const auto bytes = read_file(path, most_edits_bytes);
    if (bytes) return parse_edits(path, *bytes, named_at.document().diagnostics()).edits;
    const std::string& cause = bytes.error().message;
    named_at.error(cause.ends_with("no such file") ? cause + "; save it from `laige view`, or make an empty one"
                                                   : cause);
    return {};
}

}  // namespace

void apply_edits_files(const yaml::Value& value, const HoldsBackEdits& holds_back, Scene& scene) {
    if (!value || value.is_null()) return;
    EditCollector collector(scene, value.document().diagnostics());
    const std::vector<yaml::Value> names = value.one_or_items();
    for (const yaml::Value& name : names) {
        const auto path = name.path();
        if (!path || (&name == &names.back() && holds_back && holds_back(*path))) continue;
        scene.sources.push_back(*path);
        scene.edits_files.push_back(*path);
        for (const Edit& edit : read_named_edits(*path, name)) collector.add(edit);
    }
    collector.write();
}

}  // namespace laige
