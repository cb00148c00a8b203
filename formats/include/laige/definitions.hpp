#pragma once

#include <cstdint>
#include <tuple>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include "laige/colour.hpp"
#include "laige/depth_key.hpp"
#include "laige/error.hpp"
#include "laige/kinds.hpp"

// Values that a scene writes, a pack stores and a game may replace. Each `check` refuses by the field's name.
namespace laige {

inline constexpr double min_zoom = 1.0 / 4096;
inline constexpr double max_zoom = 256;
inline constexpr double max_factor = 100;
inline constexpr float max_scale = 4096;
inline constexpr std::int32_t max_life = 1 << 20;
inline constexpr std::uint32_t max_particles = 1 << 20;
inline constexpr float max_lamp_radius = 60;
inline constexpr float max_lamp_intensity = 4;

/// A cell's fog multiplies the colour of all that is there, by its level over 255. Any level will do.
inline constexpr std::uint8_t fog_unseen = 0;
inline constexpr std::uint8_t fog_remembered = 128;
inline constexpr std::uint8_t fog_seen = 255;
/// The cells along x or y over which fog may differ from that of the rest of the world.
inline constexpr int max_fog_side = 4096;

/// Both ends are included.
template <class T>
struct Between {
    T low{};
    T high{};

    static auto fields(auto& r) { return std::tie(r.low, r.high); }
};

/// At camera position p, the layer is moved by `factor * (p - center) + offset`. Its source is an image or a tilemap;
/// with neither, it only carries objects.
struct Parallax {
    ImageId image = none<ImageId>;  ///< That of any parallax layer in the pack.
    TilemapId tilemap = none<TilemapId>;
    std::int32_t layer = 0;
    glm::dvec2 factor{};  ///< Along the screen's x and y: 0 is fixed in the world, and 1 on screen.
    glm::dvec2 center{};
    glm::dvec2 offset{};
    glm::dvec2 size{};  ///< Tiles that the image covers as it lies on the ground; zero for it to face the screen.
    double scale = 1;   ///< Of an image that faces the screen.
    bool repeat_x = false;
    bool repeat_y = false;
    glm::dvec2 uv{};      ///< The point of the image, in shares of its size, that shows at its top-left corner.
    glm::dvec2 scroll{};  ///< Added to `uv` each tick.
    Colour tint{};
    Blend blend = Blend::alpha;
    bool visible = true;

    static auto fields(auto& r) {
        return std::tie(r.image, r.tilemap, r.layer, r.factor, r.center, r.offset, r.size, r.scale, r.repeat_x,
                        r.repeat_y, r.uv, r.scroll, r.tint, r.blend, r.visible);
    }
};

/// Times are in ticks, from the emitter's first.
struct Emitter {
    SpriteId sprite{};
    glm::dvec3 at{};
    bool on_ground = false;  ///< Whether `at.z` counts from the ground.
    glm::dvec2 spread{};     ///< Particles start up to this far to either side.
    Between<glm::dvec3> velocity{};
    Between<std::int32_t> life{60, 60};
    Between<double> size{1, 1};  ///< The sprite's scale.
    double rate = 0;             ///< Particles a tick.
    std::uint32_t burst = 0;     ///< Particles at `burst_at`, and again each `burst_every` unless that is 0.
    std::uint32_t burst_at = 0;
    std::uint32_t burst_every = 0;
    std::int32_t fade_ticks = 0;
    std::int32_t layer = 0;
    Colour tint{};
    Blend blend = Blend::alpha;
    bool enabled = true;

    static auto fields(auto& r) {
        return std::tie(r.sprite, r.at, r.on_ground, r.spread, r.velocity, r.life, r.size, r.rate, r.burst, r.burst_at,
                        r.burst_every, r.fade_ticks, r.layer, r.tint, r.blend, r.enabled);
    }
};

struct CameraSettings {
    /// A height that nothing reaches.
    static constexpr double no_cut = 1e9;

    glm::dvec2 center{};
    double zoom = 1;
    Between<double> zoom_range{1.0 / 64, 64};
    Between<glm::dvec2> bounds{glm::dvec2(-max_coordinate), glm::dvec2(max_coordinate)};  ///< Of the centre.
    double smoothing = 0;   ///< The share of the gap to what it follows that is left after a tick.
    double snap = 0;        ///< If not 0, the centre keeps to a grid of this many tiles, and the zoom to powers of two.
    std::int32_t turn = 0;  ///< Quarter turns of the world, clockwise on screen: 0 to 3.
    double cut = no_cut;    ///< What stands at this height or above is not drawn.

    /// A scene's record has the last two at its end.
    static auto fields(auto& r) { return std::tie(r.center, r.zoom, r.zoom_range, r.bounds, r.smoothing, r.snap); }
};

struct Sun {
    glm::vec3 towards{0, 0, 1};  ///< In tiles and steps. Unless it points up, the sun has set and gives no light.
    Colour colour{0, 0, 0};

    static auto fields(auto& r) { return std::tie(r.towards, r.colour); }
};

/// At a distance d it adds `colour * intensity * (1 - d / radius)^2`.
struct Lamp {
    glm::vec3 at{};
    float radius = 5;  ///< In tiles.
    Colour colour{};
    float intensity = 1;
    float flicker = 0;       ///< The share of its light that comes and goes with the ticks, from 0 to 1.
    std::uint32_t seed = 0;  ///< Lamps with one seed flicker together.
    bool shadows = true;     ///< Without them it shines through everything.

    static auto fields(auto& r) {
        return std::tie(r.at, r.radius, r.colour, r.intensity, r.flicker, r.seed, r.shadows);
    }
};

/// These leave ids to their caller, who knows the pack.
[[nodiscard]] Result<> check(const Parallax& parallax);
[[nodiscard]] Result<> check(const Emitter& emitter);
[[nodiscard]] Result<> check(const CameraSettings& camera);
[[nodiscard]] Result<> check(const Sun& sun);
[[nodiscard]] Result<> check(const Lamp& lamp);

}  // namespace laige
