#include <cmath>
#include <numbers>

#include <fmt/format.h>

#include "read/sections.hpp"

namespace laige {
namespace {

enum class Preset : std::uint8_t { dimetric, isometric, top_down };

constexpr double longest = limits::axis.high;
constexpr double default_width = 64;

std::optional<Preset> read_preset(const yaml::Value& value) {
    return value.choice<Preset>({"dimetric", "isometric", "top_down"});
}

double tile_height(Preset preset, double width) {
    if (preset == Preset::top_down) return width;
    return width / (preset == Preset::isometric ? std::numbers::sqrt3 : 2);
}

Result<Projection> from_tile(Preset preset, glm::dvec2 tile, std::optional<double> step) {
    return (preset == Preset::top_down ? Projection::top_down : Projection::diamond)(tile, step.value_or(tile.y / 2));
}

Result<Projection> from_fields(const yaml::Fields& fields) {
    const auto step = fields["step"].number(limits::step);
    if (fields["axes"]) {
        if (fields["preset"] || fields["tile"] || fields["tile_width"])
            return fail(ErrorCode::invalid, "'axes' is a whole projection; remove 'preset', 'tile' and 'tile_width'");
        const yaml::Fields axes(fields["axes"], {"x", "y"});
        const auto x = axes.require("x").number_pair(limits::axis);
        const auto y = axes.require("y").number_pair(limits::axis);
        return x && y ? Projection::create(*x, *y, step.value_or(y->y)) : Projection();
    }
    if (fields["tile"] && fields["tile_width"])
        return fail(ErrorCode::invalid, "give 'tile' or 'tile_width', not both");
    const auto named = read_preset(fields["preset"]);
    const Preset preset = named.value_or(Preset::dimetric);
    const double width = fields["tile_width"].number(1, longest).value_or(default_width);
    const glm::dvec2 tile =
        fields["tile"].number_pair(1, longest).value_or(glm::dvec2(width, tile_height(preset, width)));
    if (named && preset != Preset::top_down && std::abs(tile.y - tile_height(preset, tile.x)) >= 1) {
        return fail(ErrorCode::invalid, fmt::format("this preset's tile would be {:.4g} high, not {}; remove 'preset'",
                                                    tile_height(preset, tile.x), tile.y));
    }
    return from_tile(preset, tile, step);
}

}  // namespace

std::optional<Projection> read_projection(const yaml::Value& value) {
    if (value.is_scalar()) {
        const Preset preset = read_preset(value).value_or(Preset::dimetric);
        return from_tile(preset, {default_width, tile_height(preset, default_width)}, std::nullopt).value();
    }
    const auto projection = from_fields(yaml::Fields(value, {"preset", "tile", "tile_width", "axes", "step"}));
    if (projection) return *projection;
    value.error(projection.error().message);
    return std::nullopt;
}

}  // namespace laige
