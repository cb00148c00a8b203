#pragma once

#include <cstdint>
#include <span>

#include "gl/light_pass.hpp"
#include "light/caster_grid.hpp"
#include "light/fog.hpp"

namespace laige {

/// A lamp as it shines in one frame.
struct PlacedLamp {
    /// Positions are rounded to this share of a tile, which is what the GPU is told.
    static constexpr double grain = 1.0 / 256;
    /// A lamp that casts shadows is at least this many tiles from every caster that it heeds.
    static constexpr double clearance = 1.0 / 64;

    glm::dvec3 at{};
    float radius = 0;
    glm::vec3 colour{};  ///< 1 for full light.
    float importance = 0;
    std::uint32_t owner = no_index;  ///< As `Caster::owner`.
    bool shadows = true;
    bool between_own_boxes = false;  ///< It is then inside all those that it touches.
    std::uint64_t hash = 0;          ///< Of all that its shadows depend on.

    Area area() const { return grown({glm::dvec2(at), glm::dvec2(at)}, radius); }

    /// Whether the caster blocks this lamp. A box of the lamp's own object or tile does not, if the lamp is inside it
    /// or on its top. One on a side shines to that side only.
    bool heeds(const Caster& caster, double tiles_per_step) const {
        const glm::dvec2 margin(between_own_boxes ? clearance : -grain, clearance / tiles_per_step);
        return owner == no_index || caster.owner != owner || !caster.holds(at, margin);
    }
};

/// The side of the square round the middle of a view from which lamps and casters are gathered.
inline constexpr double widest_gathering = 1024;

/// Where the points that a frame lights may be.
struct LitSpace {
    PixelBox box;             ///< The view, from the anchor, with room for cards whose pivots are outside it.
    Between<double> heights;  ///< In steps.
    Area ground;              ///< Beneath them.
};

/// The light of one frame, as `Frame::build` leaves it for the renderer.
struct FrameLights : LightList {
    Colour ambient;
    Sun sun;  ///< Black if it has set. Its `towards` rises one step.
    std::span<const PlacedLamp> lamps;
    bool may_have_lamps = false;
    const Fog* fog = nullptr;  ///< Null if it is clear.

    double tiles_per_step = 0;
    LitSpace space;
    double lowest_ground = 0;
    float shadow_strength = 0;  ///< From 1 down to 0, as tiles become too small on screen for shadows to show.
    std::array<const CasterGrid*, 2> casters{};
    Area sun_casters;  ///< Holds all that can shade the view from the sun.

    bool has_sun() const { return (sun.colour.r | sun.colour.g | sun.colour.b) != 0; }

    bool any_caster_near(const Area& area, const auto& visit) const {
        return casters[0]->any_near(area, visit) || casters[1]->any_near(area, visit);
    }
    std::uint64_t hash_near(const Area& area) const {
        return casters[0]->hash_near(area) + casters[1]->hash_near(area);
    }
};

/// The box round the points of a space, each moved by `shear` tiles for each step that it is above `level`.
inline Area area_of(const LitSpace& space, const DrawList& list, glm::dvec2 shear = {}, double level = 0) {
    std::optional<Area> area;
    for (int corner = 0; corner < 8; ++corner) {
        const glm::dvec2 pixel = glm::mix(space.box.min, space.box.max, glm::bvec2(corner & 1, corner & 2));
        const double z = (corner & 4) == 0 ? space.heights.low : space.heights.high;
        const glm::dvec2 point = list.projection.to_ground(pixel, z) + glm::dvec2(list.anchor) + shear * (z - level);
        area = united(area.value_or(Area{point, point}), {point, point});
    }
    return area.value_or(Area());
}

inline glm::vec3 share_of(Colour colour) {
    return glm::vec3(colour.r, colour.g, colour.b) / 255.0F;
}

}  // namespace laige
