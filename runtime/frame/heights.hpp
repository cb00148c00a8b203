#pragma once

#include <glm/mat2x2.hpp>
#include <glm/vec2.hpp>

#include "laige/draw_list.hpp"
#include "laige/frame.hpp"

// How high a quad's pixels are. gl/quad.vert says the same for the GPU, from the same `HeightModel`.
namespace laige {

/// The depth buffer spans this many steps: twice the domain, for what stands on the highest ground.
inline constexpr double depth_range = 8192;

/// Colour is drawn where it is at most this many steps below what is solid there.
inline constexpr float height_bias = 0.004F;

struct Surface {
    double height = 0;
    Face face = Face::top;  ///< For a block, the nearer wall, even over its top.
};

/// What a projection makes of cards and boxes. Offsets are pixels from a quad's position. Pictures face
/// the screen, so all but the `projection` itself is the same at any turn.
struct HeightModel {
    explicit HeightModel(const Projection& turned);

    /// How many steps down its ray a pixel meets the right wall and the left, of a box `size` tiles large whose top's
    /// centre is the position. Both are negative over the top, as is a wall that is not seen.
    glm::dvec2 drops(glm::dvec2 offset, glm::dvec2 size) const {
        return drop_per_pixel * offset + drop_per_tile * size + drop_of_unseen;
    }

    /// A picture with a height map has that map's heights instead.
    Surface surface_at(const Instance& instance, const FrameView& frame, glm::dvec2 offset) const;

    Projection projection;
    glm::dmat2 drop_per_pixel{};
    glm::dvec2 drop_per_tile{};
    glm::dvec2 drop_of_unseen{};
    /// A card's sides run forward along the ground axes. These are the pixels that they come nearer for each pixel to
    /// the right, on the left of the pivot and on its right.
    glm::dvec2 fold_per_pixel{};
    /// A side that is stopped runs back parallel to the other. These are the steps by which that is nearer than the
    /// other's plane, for each tile that the left side and the right have run.
    glm::dvec2 return_per_tile{};
};

}  // namespace laige
