#pragma once

#include <initializer_list>
#include <string_view>

#include "laige/scene.hpp"
#include "tiled/element.hpp"
#include "yaml/value.hpp"

namespace laige::tiled {

/// The `laige.` properties as attributes, so that each may be typed as text or as a number. One that is not `known` is
/// a fault.
Element settings_among(const PropertyList& properties, const Location& where,
                       std::initializer_list<std::string_view> known);

/// Those of a tile or a tileset.
Element tile_settings_among(const PropertyList& properties, const Location& where);

Element map_settings_among(const PropertyList& properties, const Location& where);

/// Reads a property as a scene's key of the same name is read.
auto read_as_yaml(const Element& settings, std::string_view name, std::string_view form, const auto& read) {
    Diagnostics faults;
    const yaml::Document document("property", settings.text(name), faults);
    auto value = read(yaml::Value(document, document.root(), name));
    if (!faults.ok()) settings.expected(name, form);
    return value;
}

}  // namespace laige::tiled
