#include <array>

#include "read/sections.hpp"

namespace laige {
namespace {

Axes read_axes_preset(const yaml::Value& value) {
    const auto index = value.choice<std::size_t>({"unity", "monogame", "unreal"});
    return index ? std::array{unity_axes, monogame_axes, unreal_axes}[*index] : Axes();
}

}  // namespace

std::optional<ForeignSpace> read_axes(const yaml::Value& value) {
    if (!value) return std::nullopt;
    if (value.is_scalar()) return ForeignSpace::create(read_axes_preset(value)).value();
    const yaml::Fields fields(value, {"preset", "right", "up", "forward", "per_tile", "per_step", "origin"});
    const auto axis = [&](std::string_view key, Axis otherwise) {
        return fields[key].choice<Axis>({"+x", "-x", "+y", "-y", "+z", "-z"}).value_or(otherwise);
    };
    const Axes preset = read_axes_preset(fields["preset"]);
    ForeignUnits units;
    units.per_tile = fields["per_tile"].number(1e-6, 1e9).value_or(1);
    units.per_step = fields["per_step"].number(1e-6, 1e9).value_or(units.per_tile);
    for (int index = 0; const yaml::Value& part : fields["origin"].tuple(3, 3, "[x, y, z]"))
        units.origin[index++] = part.number(-1e15, 1e15).value_or(0);
    const auto space = ForeignSpace::create(
        {axis("right", preset.right), axis("up", preset.up), axis("forward", preset.forward)}, units);
    if (!space) fields.report(space.error());
    return space.value_or(ForeignSpace());
}

}  // namespace laige
