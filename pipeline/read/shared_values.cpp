#include "laige/parse.hpp"
#include "read/sections.hpp"

namespace laige {

int read_layer(const yaml::Value& value, int otherwise) {
    if (!value.is_scalar() || parse_number(value.node().text)) return value.integer(limits::layer).value_or(otherwise);
    return value.choice<int>({"background", "midground", "ground", "foreground"}).value_or(2) - 2;
}

Blend read_blend(const yaml::Value& value) {
    return value.choice<Blend>({"alpha", "additive", "screen", "multiply"}).value_or(Blend::alpha);
}

Playback read_playback(const yaml::Value& value) {
    return value.choice<Playback>({"loop", "once", "ping_pong"}).value_or(Playback::loop);
}

glm::dvec2 read_one_or_pair(const yaml::Value& value, Limit limit, glm::dvec2 otherwise) {
    if (value.is_list()) return value.number_pair(limit).value_or(otherwise);
    const auto both = value.number(limit);
    return both ? glm::dvec2(*both) : otherwise;
}

Point read_point(const yaml::Value& value) {
    Point point;
    const auto parts = value.tuple(2, 3, "[x, y] or [x, y, z]");
    for (int axis = 0; const yaml::Value& part : parts) {
        const Limit limit = axis < 2 ? limits::coordinate : limits::height;
        point.at[axis++] = part.number(limit).value_or(0);
    }
    point.has_z = parts.size() == 3;
    return point;
}

std::optional<std::filesystem::path> read_source(const yaml::Value& value, Scene& scene) {
    auto path = value.path();
    if (path) scene.sources.push_back(*path);
    return path;
}

}  // namespace laige
