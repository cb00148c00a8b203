#pragma once

#include <optional>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include "laige/cells.hpp"
#include "laige/compiler.hpp"
#include "laige/definitions.hpp"
#include "laige/error.hpp"
#include "laige/projection.hpp"

namespace laige {

/// Takes away the ground tilemaps whose `base` is at or above a height, and all else whose foot is.
struct CameraCut {
    float height = 0;
    std::optional<CellRect> area{};  ///< Without it, the cut applies everywhere.
    float opacity = 0;  ///< What is left of those things, from 0 to 1. Under a half, picks see through them.
};

struct Camera {
    glm::dvec2 center{};    ///< The ground point in the middle of the viewport.
    double zoom = 1;        ///< Screen pixels for each pixel of art.
    glm::ivec2 viewport{};  ///< In framebuffer pixels.
    /// Where the centre was before it was put on a whole pixel. Moving sprites keep a whole number of pixels from
    /// there, so that one which the camera follows does not jitter.
    std::optional<glm::dvec2> unrounded_center{};
    /// The position that parallax goes by, if this view is part of a larger one.
    std::optional<glm::dvec2> parallax_center{};
    int turn = 0;  ///< Quarter turns of the world, clockwise on screen: 0 to 3. Positions stay the world's.
    std::optional<CameraCut> cut{};
};

/// The points `origin + t * direction` show at one pixel. `t` is their height, so greater is nearer.
struct Ray {
    glm::dvec3 origin{};
    glm::dvec3 direction{};
};

/// A rectangle of the projection's pixels at zoom 1.
struct PixelBox {
    glm::dvec2 min{};
    glm::dvec2 max{};

    /// False if either holds a NaN, unless the caller's compiler flags promise that there are none.
    LAIGE_ALWAYS_INLINE bool overlaps(const PixelBox& other) const {
        return min.x < other.max.x && other.min.x < max.x && min.y < other.max.y && other.min.y < max.y;
    }
};

/// Converts between the world and the screen as the renderer does. Screen positions are framebuffer pixels from the
/// top-left corner, so the middle of pixel (i, j) is (i + 0.5, j + 0.5).
class View {
public:
    View(const Projection& projection, const Camera& camera)
        : projection_(projection.at_turn(camera.turn)), camera_(camera) {}

    glm::dvec2 world_to_screen(glm::dvec3 point) const;
    glm::dvec2 screen_to_world(glm::dvec2 screen, double height = 0) const;
    Ray screen_to_ray(glm::dvec2 screen) const;

    /// The cell of a square grid on the plane z = 0. Input outside the domain saturates, and `cell_size` is at least
    /// 1e-4. `Frame::pick` gives what the player sees instead.
    glm::ivec2 grid_pick(glm::dvec2 screen, double cell_size = 1) const;

    /// The camera that shows just this rectangle of the view, to draw a large picture in pieces.
    Camera part(glm::ivec2 corner, glm::ivec2 size) const;

private:
    Projection projection_;
    Camera camera_;
};

}  // namespace laige
