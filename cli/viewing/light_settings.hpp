#pragma once

#include <optional>

#include <glm/vec3.hpp>

#include "laige/colour.hpp"
#include "laige/error.hpp"

namespace laige {
class World;
}

namespace laige::cli {

/// Fog, with only what an eye sees.
struct Sight {
    glm::vec3 eye{};
    float radius = 0;

    bool operator==(const Sight&) const = default;
};

/// What takes the place of a scene's light and fog.
struct LightSettings {
    bool on = true;  ///< If not, there is neither, whatever the rest says.
    std::optional<Colour> ambient{};
    std::optional<glm::vec3> towards_sun{};
    std::optional<Colour> sun_colour{};
    std::optional<Sight> sight{};

    bool operator==(const LightSettings&) const = default;
};

/// Whatever the world had before, it has its scene's light and fog with those changes.
[[nodiscard]] Result<> set_light(World& world, const LightSettings& settings);

}  // namespace laige::cli
