#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <glm/common.hpp>

#include "internal/facets.hpp"
#include "laige/parse.hpp"
#include "parallel.hpp"
#include "read/grid_reader.hpp"
#include "read/name_index.hpp"
#include "read/sections.hpp"

namespace laige {
namespace {

std::optional<Grid> read_cells(const yaml::Value& value, const NameIndex& tiles, Scene& scene) {
    Diagnostics& diagnostics = value.document().diagnostics();
    const auto convert = [&](std::string_view entry) -> std::optional<std::int32_t> {
        auto index = tiles.find(entry);
        // Programs that write numbers may spell tile 16 as 16.0.
        if (const auto number = index ? std::nullopt : parse_whole(entry, 1e9))
            index = tiles.find(std::to_string(*number));
        return index ? std::optional(static_cast<std::int32_t>(*index + 1)) : std::nullopt;
    };
    const auto refuse = [&](const Location& where, std::string_view entry) {
        if (entry == "0" || entry == "-1" || entry == "-") {
            diagnostics.error(where, fmt::format("unknown tile {}; write . for an empty cell", quote(entry)));
        } else {
            tiles.report(diagnostics, where, entry);
        }
    };
    return read_grid(value, {convert, refuse}, scene);
}

std::optional<Grid> read_slopes(const yaml::Value& value, Scene& scene) {
    // A spreadsheet drops leading zeros, and may add a fraction.
    const auto convert = [](std::string_view entry) {
        const auto digits = parse_whole(entry, Slope::most_digits);
        return digits >= 0 ? digits : std::nullopt;
    };
    const auto refuse = [&](const Location& where, std::string_view entry) {
        value.document().diagnostics().error(
            where, fmt::format("a slope must be four digits such as 0110, or . for level, not {}", quote(entry)));
    };
    return read_grid(value, {convert, refuse}, scene);
}

std::optional<Grid> read_heights(const yaml::Value& value, Scene& scene) {
    const GridMeaning meaning{[](std::string_view entry) { return parse_whole(entry, max_height); },
                              [&](const Location& where, std::string_view entry) {
                                  value.document().diagnostics().error(
                                      where, fmt::format("a height must be a whole number from {} to {}, not {}",
                                                         -max_height, max_height, quote(entry)));
                              }};
    if (!value.is_map()) return read_inline_grid(value, meaning);
    const yaml::Fields fields(value, {"file", "range"});
    const yaml::Value file = fields.require("file");
    const auto path = read_source(file, scene);
    if (!path) return std::nullopt;
    if (is_png(*path)) return read_grey_image(*path, file, fields["range"].integer_pair(-65535, 65535));
    if (fields["range"]) fields["range"].error("'range' is for heights from a PNG");
    return read_grid_file(*path, file, meaning);
}

/// `extra` is how many more columns and rows than the cells it must have.
void check_size(const yaml::Value& value, const Grid& grid, const Grid& cells, int extra = 0) {
    const auto within = [](glm::ivec2 a, glm::ivec2 b) { return a.x <= b.x && a.y <= b.y; };
    if (within(grid.written, cells.values.size + extra) && within(cells.written + extra, grid.values.size)) return;
    value.error(fmt::format("{} has {} columns and {} rows, and 'cells' has {} and {}{}", quote(value.key()),
                            grid.values.size.x, grid.values.size.y, cells.values.size.x, cells.values.size.y,
                            extra > 0 ? "; it needs one more of each" : ""));
}

void check_heights(const yaml::Value& value, const Grid& heights) {
    const auto& all = heights.values.pixels;
    if (const auto far = std::ranges::find_if(all, [](int h) { return std::abs(h) > max_height; }); far != all.end())
        value.error(fmt::format("'range' gives a height of {}, outside {} to {}", *far, -max_height, max_height));
}

/// Each cell gets the height of its lowest corner.
void take_corners(const yaml::Value& value, const Raster<std::int32_t>& corners, Patch& patch) {
    patch.heights = patch.slopes = {glm::max(glm::min(corners.size - 1, patch.tiles.size), 0), 0};
    for (glm::ivec2 at{}; at.y < patch.heights.size.y; ++at.y) {
        for (at.x = 0; at.x < patch.heights.size.x; ++at.x) {
            const std::array own{corners[at], corners[{at.x + 1, at.y}], corners[at + 1], corners[{at.x, at.y + 1}]};
            const int height = patch.heights[at] = std::ranges::min(own);
            const Slope slope(own[0] - height, own[1] - height, own[2] - height, own[3] - height);
            if (slope.is_valid()) {
                patch.slopes[at] = slope.digits();
            } else if (patch.tiles[at] != 0) {
                value.error(
                    fmt::format("the corners of the cell in column {} and row {} are {} steps apart, and a slope "
                                "rises at most {}",
                                at.x + 1, at.y + 1, std::ranges::max(own) - height, max_rise));
                return;
            }
        }
    }
}

void check_slope_keys(const yaml::Fields& fields, const TilemapDefinition& tilemap, const Scene& scene) {
    const yaml::Value sloping = fields[fields["corner_heights"] ? "corner_heights" : "slopes"];
    if (const char* fault = sloping ? fault_of_slopes(scene.depth, tilemap.kind) : nullptr) sloping.error(fault);
    if (fields["corner_heights"] && (fields["heights"] || fields["slopes"]))
        sloping.error("'corner_heights' takes the place of both 'heights' and 'slopes'");
    if (sloping && tilemap.follows_ground)
        sloping.error("this tilemap follows the ground and its slopes; give it 'heights' to have its own");
}

Patch read_patch(const yaml::Fields& fields, const NameIndex& tiles, TilemapDefinition& tilemap, Scene& scene) {
    Patch patch;
    patch.origin = fields["origin"].integer_pair(min_cell, max_cell).value_or(patch.origin);

    const int by_corners = fields["corner_heights"] ? 1 : 0;
    const yaml::Value given = fields[by_corners != 0 ? "corner_heights" : "heights"];
    const bool uniform = given.is_scalar() && given.node().plain && parse_number(given.node().text);
    if (uniform) tilemap.height = given.integer(limits::height).value_or(0);
    std::optional<Grid> cells;
    std::optional<Grid> heights;
    // Each grid on a core of its own, so the second notes its file apart.
    Scene aside;
    for_each_in_parallel(given && !uniform ? 2 : 1, [&](std::size_t index, std::size_t /*worker*/) {
        if (index == 0) cells = read_cells(fields["cells"], tiles, scene);
        if (index == 1) heights = read_heights(given, aside);
    });
    scene.sources.insert(scene.sources.end(), aside.sources.begin(), aside.sources.end());
    std::optional<Grid> slopes = read_slopes(fields["slopes"], scene);
    if (heights && !fields["cells"]) cells = Grid{{glm::max(heights->values.size - by_corners, 0), 0}, {}};
    if (!cells) return patch;
    if (heights) {
        check_size(given, *heights, *cells, by_corners);
        check_heights(given, *heights);
    }
    if (slopes) check_size(fields["slopes"], *slopes, *cells);
    if (const glm::ivec2 last = patch.origin + cells->values.size - 1; std::max(last.x, last.y) > max_cell)
        fields.error(fmt::format("the tilemap reaches cell ({}, {}), and cells end at {}", last.x, last.y, max_cell));
    patch.tiles = std::move(cells->values);
    if (slopes) patch.slopes = std::move(slopes->values);
    if (heights && by_corners != 0) take_corners(given, heights->values, patch);
    if (heights && by_corners == 0) patch.heights = std::move(heights->values);
    return patch;
}

TilemapDefinition read_tilemap(const yaml::Value& value, const NameIndex& tiles, Scene& scene) {
    const yaml::Fields fields(value, {"name", "kind", "layer", "origin", "base", "lift", "tint", "visible", "cells",
                                      "heights", "slopes", "corner_heights", "properties"});
    const std::initializer_list<std::string_view> kinds{"ground", "overlay", "upright", "water"};
    TilemapDefinition tilemap;
    tilemap.kind = fields["kind"].choice<TilemapKind>(kinds).value_or(tilemap.kind);
    tilemap.name = fields["name"].text().value_or(kinds.begin()[index_of(tilemap.kind)]);
    tilemap.layer = read_layer(fields["layer"]);
    tilemap.base = fields["base"].integer(limits::height);
    tilemap.lift = fields["lift"].number(limits::height).value_or(0);
    if (tilemap.kind == TilemapKind::ground && tilemap.lift != 0)
        fields["lift"].error("ground stands at whole 'heights', and has no 'lift'");
    tilemap.follows_ground = tilemap.kind != TilemapKind::ground && !fields["heights"] && !fields["corner_heights"];
    check_slope_keys(fields, tilemap, scene);
    tilemap.tint = fields["tint"].colour().value_or(tilemap.tint);
    tilemap.visible = fields["visible"].boolean().value_or(true);
    tilemap.properties = read_properties(fields["properties"]);
    if (Patch patch = read_patch(fields, tiles, tilemap, scene); !patch.tiles.pixels.empty()) {
        tilemap.patches.push_back(std::move(patch));
    } else if (tilemap.height != 0 && !fields["cells"]) {
        fields[fields["heights"] ? "heights" : "corner_heights"].error(
            "an empty tilemap has no cells to be that high; give 'heights: 0', and set heights with the tiles");
    }
    return tilemap;
}

}  // namespace

void read_tilemaps(const yaml::Value& value, Scene& scene) {
    const NameIndex tiles(scene.tiles, "tile");
    UniqueNames names("tilemap", scene.tilemaps);
    for (const yaml::Value& item : value.items())
        names.add(scene.tilemaps.emplace_back(read_tilemap(item, tiles, scene)).name, item);
}

}  // namespace laige
