#pragma once

#include <glm/common.hpp>
#include <glm/vec2.hpp>

#include "laige/draw_list.hpp"
#include "laige/frame.hpp"

// Where an instance's texels land and how high they are. The shaders in gl/ do the same on the GPU.
namespace laige {

/// Texel t of the frame's stored rectangle lands at `origin + across * (corner.x + t.x) + down * (corner.y + t.y)`.
struct Placement {
    glm::dvec2 origin{};
    glm::dvec2 across{1, 0};
    glm::dvec2 down{0, 1};
    glm::dvec2 corner{};
    glm::dvec2 size{};  ///< In texels; a wall counts all its repeats.

    PixelBox box() const {
        const glm::dvec2 middle = corner + size / 2.0;
        const glm::dvec2 centre = origin + across * middle.x + down * middle.y;
        const glm::dvec2 reach = (glm::abs(across) * size.x + glm::abs(down) * size.y) / 2.0;
        return {centre - reach, centre + reach};
    }

    void widen(double texels) {
        corner -= texels;
        size += 2 * texels;
    }

    glm::dvec2 texel_at(glm::dvec2 pixel) const;
};

/// The direction along a ground axis that runs to the right on screen, as a wall's texture does.
inline int rightward(glm::dvec2 axis) {
    return axis.x < 0 ? -1 : 1;
}

/// A sprite laid on the ground spans one tile for this many texels, which keeps a circle's width on screen.
double flat_texels_per_tile(const Projection& projection);

Placement place(const Projection& projection, const Instance& instance, const FrameView& frame);

struct Surface {
    double height = 0;
    Face face = Face::top;
};

/// `offset` is the pixel's distance from the placement's origin.
Surface surface_at(const Projection& projection, const Instance& instance, const FrameView& frame, glm::dvec2 offset);

/// Colour is drawn where it is at most this many steps below what is solid there.
inline constexpr double height_bias = 0.004;

}  // namespace laige
