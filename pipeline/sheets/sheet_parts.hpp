#pragma once

#include <algorithm>

#include "sheets/sprite_sheet.hpp"
#include "yaml/value.hpp"

// The steps of reading a sheet, in their order.
namespace laige::sheets {

/// The JSON as YAML, whose tree keeps the order of keys and the place of each value. Reports a file that is missing,
/// too large or not JSON.
std::optional<std::string> read_json_as_yaml(const std::filesystem::path& path, const Location& named_at,
                                             Diagnostics& diagnostics);

/// Appends the frames that lie in one image.
void read_page(const yaml::Value& frames, const yaml::Value& image, SpriteSheet& sheet, Scene& scene);

void read_slice_pivots(const yaml::Value& slices, SpriteSheet& sheet);
void read_tags(const yaml::Value& tags, SpriteSheet& sheet);
void read_animations(const yaml::Value& animations, SpriteSheet& sheet);

/// Exporters add keys of their own, so unlike `yaml::Fields` this minds no others. A null counts as absent.
inline yaml::Value member(const yaml::Value& object, std::string_view key) {
    const auto entries = object.entries();
    const auto found = std::ranges::find(entries, key, &yaml::Value::key);
    return found != entries.end() && !found->is_null() ? *found : yaml::Value(object.document(), nullptr, key);
}

inline yaml::Value required_member(const yaml::Value& object, std::string_view key) {
    const yaml::Value value = member(object, key);
    if (!value && (object.is_map() || object.is_null())) object.error(quote(key) + " is missing here");
    return value;
}

/// The mapping's `x` and `y`.
inline glm::dvec2 point_in(const yaml::Value& object, double bound) {
    return {required_member(object, "x").number(-bound, bound).value_or(0),
            required_member(object, "y").number(-bound, bound).value_or(0)};
}

}  // namespace laige::sheets
