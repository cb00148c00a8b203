#include <algorithm>
#include <cctype>
#include <cmath>

#include <fmt/format.h>

#include "laige/parse.hpp"
#include "parallel.hpp"
#include "read/grid_reader.hpp"
#include "read/name_index.hpp"
#include "read/sections.hpp"

namespace laige {
namespace {

std::optional<std::int32_t> parse_whole(std::string_view entry, double bound) {
    const auto number = parse_number(entry);
    if (!number || std::abs(*number) > bound || *number != std::floor(*number)) return std::nullopt;
    return static_cast<std::int32_t>(*number);
}

bool is_png(const std::filesystem::path& path) {
    return std::ranges::equal(path.extension().string(), std::string_view(".png"),
                              [](unsigned char a, char b) { return std::tolower(a) == b; });
}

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
    if (!value.is_map()) return value ? read_inline_grid(value, {convert, refuse}) : std::nullopt;
    const yaml::Value file = yaml::Fields(value, {"file"}).require("file");
    const auto path = read_source(file, scene);
    return path ? read_grid_file(*path, file, {convert, refuse}) : std::nullopt;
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
    if (is_png(*path)) return read_height_image(*path, file, fields["range"].integer_pair(-65535, 65535));
    if (fields["range"]) fields["range"].error("'range' is for heights from a PNG");
    return read_grid_file(*path, file, meaning);
}

void check_heights(const yaml::Value& value, const Grid& heights, const Grid& cells) {
    const auto within = [](glm::ivec2 a, glm::ivec2 b) { return a.x <= b.x && a.y <= b.y; };
    if (!within(heights.written, cells.values.size) || !within(cells.written, heights.values.size)) {
        value.error(fmt::format("'heights' has {} columns and {} rows, and 'cells' has {} and {}",
                                heights.values.size.x, heights.values.size.y, cells.values.size.x,
                                cells.values.size.y));
    }
    const auto& all = heights.values.pixels;
    if (const auto far = std::ranges::find_if(all, [](int h) { return std::abs(h) > max_height; }); far != all.end())
        value.error(fmt::format("'range' gives a height of {}, outside {} to {}", *far, -max_height, max_height));
}

Patch read_patch(const yaml::Fields& fields, const NameIndex& tiles, TilemapDefinition& tilemap, Scene& scene) {
    Patch patch;
    patch.origin = fields["origin"].integer_pair(min_cell, max_cell).value_or(patch.origin);

    const yaml::Value given = fields["heights"];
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
    if (heights && !fields["cells"]) cells = Grid{{heights->values.size, 0}, {}};
    if (!cells) return patch;
    if (heights) check_heights(given, *heights, *cells);
    if (const glm::ivec2 last = patch.origin + cells->values.size - 1; std::max(last.x, last.y) > max_cell)
        fields.error(fmt::format("the tilemap reaches cell ({}, {}), and cells end at {}", last.x, last.y, max_cell));
    patch.tiles = std::move(cells->values);
    if (heights) patch.heights = std::move(heights->values);
    return patch;
}

TilemapDefinition read_tilemap(const yaml::Value& value, const NameIndex& tiles, Scene& scene) {
    const yaml::Fields fields(value, {"name", "kind", "layer", "origin", "base", "lift", "tint", "visible", "cells",
                                      "heights", "properties"});
    const std::initializer_list<std::string_view> kinds{"ground", "overlay", "upright", "water"};
    TilemapDefinition tilemap;
    tilemap.kind = fields["kind"].choice<TilemapKind>(kinds).value_or(tilemap.kind);
    tilemap.name = fields["name"].text().value_or(kinds.begin()[index_of(tilemap.kind)]);
    tilemap.layer = read_layer(fields["layer"]);
    tilemap.base = fields["base"].integer(limits::height);
    tilemap.lift = fields["lift"].number(limits::height).value_or(0);
    if (tilemap.kind == TilemapKind::ground && tilemap.lift != 0)
        fields["lift"].error("ground stands at whole 'heights', and has no 'lift'");
    tilemap.follows_ground = tilemap.kind != TilemapKind::ground && !fields["heights"];
    tilemap.tint = fields["tint"].colour().value_or(tilemap.tint);
    tilemap.visible = fields["visible"].boolean().value_or(true);
    tilemap.properties = read_properties(fields["properties"]);
    if (Patch patch = read_patch(fields, tiles, tilemap, scene); !patch.tiles.pixels.empty()) {
        tilemap.patches.push_back(std::move(patch));
    } else if (tilemap.height != 0 && !fields["cells"]) {
        fields["heights"].error(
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
