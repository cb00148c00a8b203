#pragma once

#include <optional>

#include "sheets/sprite_sheet.hpp"
#include "yaml/value.hpp"

namespace laige {

/// The directions of a clip, in the order of its tracks. A clip of four has every other one.
std::optional<std::size_t> read_direction_name(const yaml::Value& value);

/// The clip that `frames`, `ticks`, `ms`, `mode` and `directions` describe; none if all are absent. `timed_by` gives
/// the durations if `fields` does not, and failing that each frame lasts as long as `sheet` says.
std::optional<ClipDefinition> read_clip(const yaml::Fields& own, const yaml::Fields& timed_by, int tick_rate,
                                        const SpriteSheet& sheet);

}  // namespace laige
