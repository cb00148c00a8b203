#include "read/light_reader.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "laige/parse.hpp"
#include "read/grid_reader.hpp"
#include "read/sections.hpp"

namespace laige {
namespace {

/// Each entry is one more than its level, and 0 where there is none.
std::optional<Grid> read_fog_cells(const yaml::Value& value, Scene& scene) {
    const auto convert = [](std::string_view entry) {
        const auto level = parse_fog_level(entry);
        return level ? std::optional(*level + 1) : std::nullopt;
    };
    const auto refuse = [&](const Location& where, std::string_view entry) {
        value.document().diagnostics().error(
            where, fmt::format("a level of fog must be {}, not {}", fog_level_form, quote(entry)));
    };
    return read_grid(value, {.convert = convert, .refuse = refuse, .greys = {{1, UINT8_MAX + 1}}}, scene,
                     EmptyColumns::ambiguous);
}

Raster<std::uint8_t> levels_in(const Grid& grid, std::uint8_t otherwise) {
    Raster<std::uint8_t> levels(grid.written, otherwise);
    for (glm::ivec2 at{}; at.y < levels.size.y; ++at.y) {
        for (at.x = 0; at.x < levels.size.x; ++at.x) {
            if (grid.values[at] != 0) levels[at] = static_cast<std::uint8_t>(grid.values[at] - 1);
        }
    }
    return levels;
}

FogDefinition read_fog(const yaml::Value& value, Scene& scene) {
    const yaml::Fields fields(value, {"level", "origin", "cells"});
    FogDefinition fog;
    if (const yaml::Value given = fields["level"]) {
        const auto level = parse_fog_level(given.node().text);
        if (!level) given.expected(fog_level_form);
        fog.level = level.value_or(fog.level);
    }
    fog.origin = fields["origin"].integer_pair(min_cell, max_cell).value_or(fog.origin);
    if (fields["origin"]) fields.require("cells");
    const std::optional<Grid> grid = read_fog_cells(fields["cells"], scene);
    if (!grid || std::min(grid->written.x, grid->written.y) <= 0) return fog;
    const glm::ivec2 size = grid->written;
    if (std::max(size.x, size.y) > max_fog_side) {
        fields["cells"].error(fmt::format("'cells' has {} columns and {} rows, and fog has at most {} of each", size.x,
                                          size.y, max_fog_side));
    } else if (const glm::ivec2 last = fog.origin + size - 1; std::max(last.x, last.y) > max_cell) {
        fields.error(fmt::format("the fog reaches cell ({}, {}), and cells end at {}", last.x, last.y, max_cell));
    } else {
        fog.cells = levels_in(*grid, fog.level);
    }
    return fog;
}

void read_sun(const yaml::Value& value, LightDefinition& light) {
    const yaml::Fields fields(value, {"towards", "colour"});
    if (const auto colour = fields["colour"].colour()) light.sun_colour = colour;
    // A map's sun may be given another colour alone.
    const yaml::Value towards = light.sun_towards ? fields["towards"] : fields.require("towards");
    if (towards) light.sun_towards = read_towards(towards);
}

}  // namespace

std::optional<std::uint8_t> parse_fog_level(std::string_view text) {
    if (text == "unseen") return fog_unseen;
    if (text == "remembered") return fog_remembered;
    if (text == "seen") return fog_seen;
    const int level = parse_whole(text, UINT8_MAX).value_or(-1);
    return level >= 0 ? std::optional(static_cast<std::uint8_t>(level)) : std::nullopt;
}

std::optional<glm::vec3> read_towards(const yaml::Value& value) {
    if (value.tuple(3, 3, "[x, y, z], in tiles and steps").empty()) return std::nullopt;
    return read_point(value).at;
}

Lamp read_lamp_settings(const yaml::Fields& fields) {
    Lamp lamp;
    lamp.radius = static_cast<float>(fields["radius"].number(limits::lamp_radius).value_or(lamp.radius));
    lamp.colour = fields["colour"].colour().value_or(lamp.colour);
    lamp.intensity = static_cast<float>(fields["intensity"].number(limits::intensity).value_or(lamp.intensity));
    lamp.flicker = static_cast<float>(fields["flicker"].number(limits::flicker).value_or(lamp.flicker));
    lamp.shadows = fields["shadows"].boolean().value_or(lamp.shadows);
    return lamp;
}

std::optional<Lamp> read_lamp(const yaml::Value& value, glm::vec3 usual_offset) {
    if (!value) return std::nullopt;
    const yaml::Fields fields(value, {"at", "radius", "colour", "intensity", "flicker", "shadows"});
    Lamp lamp = read_lamp_settings(fields);
    lamp.at = usual_offset;
    for (int axis = 0; const yaml::Value& part : fields["at"].tuple(2, 3, "[x, y] or [x, y, z]"))
        lamp.at[axis++] = static_cast<float>(part.number(limits::lamp_offset).value_or(0));
    return lamp;
}

void read_light(const yaml::Value& value, Scene& scene) {
    if (!value) return;
    const yaml::Fields fields(value, {"ambient", "sun", "fog"});
    LightDefinition& light = scene.light;
    if (fields["ambient"] || fields["sun"] || !fields["fog"]) light.given = true;
    if (const auto ambient = fields["ambient"].colour()) light.ambient = ambient;
    if (fields["sun"]) read_sun(fields["sun"], light);
    if (fields["fog"]) light.fog = read_fog(fields["fog"], scene);
}

}  // namespace laige
