#include "bake/light_baker.hpp"

#include <bit>

#include "internal/usual_light.hpp"

namespace laige {

LampTable::LampTable(std::vector<Lamp>& lamps) : lamps_(lamps) {
    for (std::uint32_t index = 0; index < lamps.size(); ++index) indices_.emplace(key_of(lamps[index]), index);
}

LampTable::Key LampTable::key_of(const Lamp& lamp) {
    return {lamp.at.x,      lamp.at.y,    lamp.at.z, lamp.radius, std::bit_cast<std::uint32_t>(lamp.colour),
            lamp.intensity, lamp.flicker, lamp.seed, lamp.shadows};
}

std::uint32_t LampTable::add(const std::optional<Lamp>& lamp) {
    if (!lamp) return no_index;
    const auto [entry, is_new] = indices_.try_emplace(key_of(*lamp), static_cast<std::uint32_t>(lamps_.size()));
    if (is_new) lamps_.push_back(*lamp);
    return entry->second;
}

SceneLight bake_light(const LightDefinition& light, PackTables& tables) {
    SceneLight record;
    record.given = light.given || light.fog.has_value();
    if (light.given) record.ambient = light.ambient.value_or(usual_ambient);
    if (light.sun_towards)
        record.sun = {*light.sun_towards, light.sun_colour.value_or(usual_sun_colour(record.ambient))};
    record.fog_levels.first = static_cast<std::uint32_t>(tables.fog_levels.size());
    if (!light.fog) return record;
    const std::vector<std::uint8_t>& levels = light.fog->cells.pixels;
    record.fog = light.fog->level;
    record.fog_corner = light.fog->origin;
    record.fog_width = static_cast<std::uint16_t>(light.fog->cells.size.x);
    record.fog_levels.count = static_cast<std::uint32_t>(levels.size());
    tables.fog_levels.insert(tables.fog_levels.end(), levels.begin(), levels.end());
    return record;
}

}  // namespace laige
