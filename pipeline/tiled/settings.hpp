#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "laige/scene.hpp"
#include "tiled/element.hpp"
#include "tiled/import.hpp"
#include "yaml/value.hpp"

// The `laige.` properties.
namespace laige::tiled {

/// What one owner says of light. The rest comes from those that it inherits from.
struct LightSettings {
    bool has_lamp = false;
    std::optional<float> x, y, height, radius, intensity, flicker;
    std::optional<Colour> colour;
    std::optional<bool> shadows;
    std::optional<bool> wholly_unlit;  ///< False also where it names a mask.
    std::optional<bool> hidden_in_fog;

    void fall_back(const LightSettings& other);
};

/// Those of a tileset, a tile, an object, a collision shape or a class.
struct Settings {
    LightSettings light;
    std::optional<UnlitSource> unlit;
    SolidSettings solid;
    std::optional<double> base;
    bool keep = false;

    /// A slope, boxes or a height takes the place of all three.
    void fall_back(const Settings& other);
};

/// A tileset takes the settings of a tile.
enum class Owner : std::uint8_t { tile = 1, object = 2, shape = 4 };

struct SettingsSource {
    Owner owner;
    std::string name{};  ///< For messages, such as "the tileset 'walls'". An object needs none.
    bool is_class = false;
};

/// Adds the `laige.` properties as attributes, so that each may be typed as text or as a number.
void add_settings(const PropertyList& properties, const Location& where, Element& settings);

/// Reports each that is wrong or out of place, and leaves it out.
Settings read_settings(const Element& given, const SettingsSource& source, ImportContext& context);

/// These throw for a setting that a map or a layer does not take.
Element map_settings_among(const PropertyList& properties, const Location& where);
Element layer_settings_among(const PropertyList& properties, const Location& where);

/// A mask's path counts from the file that has the property.
std::optional<UnlitSource> unlit_in(const Element& settings);

/// Reads a property as a scene's key of the same name is read.
auto read_as_yaml(const Element& settings, std::string_view name, std::string_view form, const auto& read) {
    Diagnostics faults;
    const yaml::Document document("property", settings.text(name), faults);
    auto value = read(yaml::Value(document, document.root(), name));
    if (!faults.ok()) settings.expected(name, form);
    return value;
}

}  // namespace laige::tiled
