#include "tiled/settings.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tiled/fault.hpp"

namespace laige::tiled {

Element settings_among(const PropertyList& properties, const Location& where,
                       std::initializer_list<std::string_view> known) {
    Element settings{"settings", where};
    for (const PropertyDefinition& property : properties) {
        if (!property.name.starts_with("laige.")) continue;
        if (std::ranges::find(known, property.name) == known.end()) {
            throw Fault(where, fmt::format("unknown property {}; expected one of: {}", quote(property.name),
                                           fmt::join(known.begin(), known.end(), ", ")));
        }
        const auto spell = []<class T>(const T& value) {
            if constexpr (std::is_same_v<T, std::monostate>) {
                return std::string();
            } else {
                return fmt::format("{}", value);
            }
        };
        settings.add(property.name, {std::visit(spell, property.value), where});
    }
    return settings;
}

Element tile_settings_among(const PropertyList& properties, const Location& where) {
    return settings_among(
        properties, where,
        {"laige.keep", "laige.slope", "laige.boxes", "laige.height", "laige.unlit", "laige.hidden_in_fog",
         "laige.lamp_radius", "laige.lamp_colour", "laige.lamp_color", "laige.lamp_intensity", "laige.lamp_flicker",
         "laige.lamp_shadows", "laige.lamp_x", "laige.lamp_y", "laige.lamp_height"});
}

Element map_settings_among(const PropertyList& properties, const Location& where) {
    return settings_among(
        properties, where,
        {"laige.step", "laige.ambient", "laige.sun_towards", "laige.sun_colour", "laige.sun_color", "laige.fog"});
}

}  // namespace laige::tiled
