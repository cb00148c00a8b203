#pragma once

#include <array>
#include <cmath>
#include <optional>

#include <glm/common.hpp>
#include <glm/vec2.hpp>

#include "internal/walls.hpp"
#include "laige/draw_list.hpp"
#include "laige/sprite.hpp"

// Where a quad's texels land. gl/quad.vert says the same for the GPU.
namespace laige {

/// Pictures stand on a lattice of this many points a pixel, and the view is half a point off it. So at a whole zoom no
/// pixel's centre is on the edge of a texel or a face, where rounding would decide.
inline constexpr double lattice_points = 64;

/// The points in a pixel of art. At a whole zoom they are those of the screen's pixels.
inline double picture_lattice(double zoom) {
    return lattice_points * (zoom == std::floor(zoom) ? zoom : 1);
}

inline glm::dvec2 on_lattice(glm::dvec2 pixel, double points = lattice_points) {
    return glm::floor(pixel * points + 0.5) / points;
}

/// The viewport's top-left corner as it is sampled, in screen pixels from the anchor.
glm::dvec2 sampled_corner(const DrawList& list);

/// Its tiles are pixels, so a picture that lies flat in it keeps its size.
const Projection& screen_projection();

/// What a frame has of a rectangle of the artist's picture. None if trimming left nothing of that.
inline std::optional<FramePart> part_of(const FrameRecord& record, std::uint32_t frame, PixelRect part) {
    const glm::ivec2 start(part.x - record.trim_x, part.y - record.trim_y);
    const glm::ivec2 low = glm::max(start, 0);
    const glm::ivec2 size = glm::min(start + glm::ivec2(part.width, part.height), {record.width, record.height}) - low;
    return size.x > 0 && size.y > 0 ? std::optional(FramePart{low, size, frame}) : std::nullopt;
}

/// A top that is cut from a pre-drawn tile keeps this many pixels inside the diamond, whose edge is a stair.
inline constexpr double picture_inset = 1.5;
/// The share of the diamond that is left.
inline double inset_share(const Projection& projection) {
    return std::max(1 - 2 * picture_inset / projection.tile_size().y, 0.5);
}

/// Of that, what is left of a ragged top.
inline constexpr double ragged_share = 0.75;

inline bool is_face(Shape shape) {
    return shape >= Shape::top;
}

/// Texel t of the frame's rectangle lands at `origin + across * (corner.x + t.x) + down * (corner.y + t.y)`.
struct Placement {
    glm::dvec2 origin{};
    glm::dvec2 across{1, 0};
    glm::dvec2 down{0, 1};
    glm::dvec2 corner{};
    glm::dvec2 size{};  ///< In texels; a wall counts all its repeats.
    /// The texels at the corners of a quad that is not its frame's rectangle. Two are the same in a triangle.
    std::optional<std::array<glm::dvec2, 4>> corners{};

    /// The texel at the top-left, top-right, bottom-left or bottom-right.
    glm::dvec2 outline(int index) const {
        return corners ? (*corners)[index] : size * glm::dvec2(index & 1, index >> 1);
    }
    bool holds(glm::dvec2 texel) const;
    glm::dvec2 pixel_of(glm::dvec2 texel) const {
        return origin + across * (corner.x + texel.x) + down * (corner.y + texel.y);
    }

    /// Round the frame, and that many texels more.
    PixelBox box(double margin = 0) const;
    glm::dvec2 texel_at(glm::dvec2 pixel) const;
};

/// In the projection's pixels from `anchor`, which must be that of the instance unless it is absolute.
Placement place(const Projection& projection, glm::ivec2 anchor, const Instance& instance, const FrameView& frame);

inline PixelBox united(const PixelBox& a, const PixelBox& b) {
    return {glm::min(a.min, b.min), glm::max(a.max, b.max)};
}

inline PixelBox moved(const PixelBox& box, glm::dvec2 by) {
    return {box.min + by, box.max + by};
}

}  // namespace laige
