#include "bake/tile_shape.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <glm/common.hpp>
#include <glm/matrix.hpp>

#include "laige/pack_records.hpp"

namespace laige {
namespace {

constexpr int probed_columns = 16;

int alpha_at(const Picture& picture, glm::dvec2 point) {
    const glm::ivec2 at = glm::ivec2(glm::floor(point)) - picture.corner;
    return picture.image.contains(at) ? picture.image[at].a : 0;
}

/// At points spread over a cell's top.
int least_alpha(const Picture& picture, glm::dvec2 middle, const Projection& projection) {
    constexpr int points = 8;
    int least = 255;
    for (int i = 0; i < points * points; ++i) {
        const glm::dvec2 ground = (glm::dvec2(i % points, i / points) + 0.5) / double{points} - 0.5;
        least = std::min(least, alpha_at(picture, middle + projection.to_pixels({ground, 0})));
    }
    return least;
}

/// Round the pixels that are at least half opaque, in the artist's picture.
struct DrawnBox {
    glm::dvec2 middle;
    glm::dvec2 size;
    double area;  ///< Of the pixels themselves.
};

DrawnBox drawn_box_of(const Picture& picture) {
    glm::ivec2 low = picture.image.size;
    glm::ivec2 high{};
    std::int64_t count = 0;
    for (int y = 0; y < picture.image.size.y; ++y) {
        int first = picture.image.size.x;
        int end = 0;
        for (int x = 0; x < picture.image.size.x; ++x) {
            if (picture.image[{x, y}].a < 128) continue;
            first = std::min(first, x);
            end = x + 1;
            ++count;
        }
        if (end == 0) continue;
        low = glm::min(low, {first, y});
        high = glm::max(high, {end, y + 1});
    }
    return {glm::dvec2(picture.corner) + glm::dvec2(low + high) / 2.0, high - low, static_cast<double>(count)};
}

/// The middles of columns of pixels, spread across the cell.
std::array<double, probed_columns> columns_across(glm::dvec2 pivot, const Projection& projection) {
    std::array<double, probed_columns> columns{};
    for (int i = 0; i < probed_columns; ++i)
        columns[i] = std::floor(pivot.x + projection.tile_size().x * ((i + 0.5) / probed_columns - 0.5)) + 0.5;
    return columns;
}

/// How far below the cell's back edges the upper outline runs, if most of it does run along them. Tiled puts a block's
/// foot on its cell, so the top may be anywhere above.
std::optional<int> outline_offset(const Picture& picture, glm::dvec2 pivot, const Projection& projection,
                                  double slack) {
    const BlockFaces cell(projection, pivot);
    const int end = picture.corner.y + picture.image.size.y;
    std::array<double, probed_columns> offsets{};
    std::ranges::transform(columns_across(pivot, projection), offsets.begin(), [&](double x) {
        int y = picture.corner.y;
        while (y < end && alpha_at(picture, {x, y}) < 128) ++y;
        return y - cell.back_edge(x);
    });
    // Tufts stand above the outline more often than it is notched.
    std::ranges::sort(offsets);
    const double usual = offsets[probed_columns * 5 / 8];
    const auto along = std::ranges::count_if(offsets, [&](double offset) { return std::abs(offset - usual) <= slack; });
    if (along < probed_columns * 3 / 4 || std::abs(usual) > max_texture_side) return std::nullopt;
    return static_cast<int>(std::lround(usual));
}

/// From the pivot to the middle of what is drawn, if that is as wide as a cell. Tiled puts the left edge of the image
/// on the cell's, so a clear margin moves the art.
int sideways_offset(const DrawnBox& drawn, glm::dvec2 pivot, const Projection& projection, double slack) {
    // A diamond's tips may be too thin to fill a pixel.
    const double tips = 4 * slack;
    const double offset = drawn.middle.x - pivot.x;
    const bool fits = std::abs(drawn.size.x - projection.tile_size().x) <= tips && std::abs(offset) <= max_texture_side;
    return fits ? static_cast<int>(offset) : 0;
}

/// From the pivot to the middle of a cell's top that the picture covers and has the upper outline of, to within `slack`
/// pixels.
std::optional<glm::ivec2> find_top(const Picture& picture, const DrawnBox& drawn, glm::dvec2 pivot,
                                   const Projection& projection, double slack) {
    const int x = sideways_offset(drawn, pivot, projection, slack);
    const std::optional<int> y = outline_offset(picture, pivot + glm::dvec2(x, 0), projection, slack);
    if (!y || least_alpha(picture, pivot + glm::dvec2(x, *y), projection) == 0) return std::nullopt;
    return glm::ivec2(x, *y);
}

/// From the pivot to the middle of a floor that is no clean diamond: a shore, a slope, or one with a feathered or
/// ragged edge. It spans a cell and fills much of one. Art that is taller for its width is a bush or a tree.
std::optional<glm::ivec2> find_floor(const DrawnBox& drawn, glm::dvec2 pivot, const Projection& projection) {
    const glm::dvec2 cells = drawn.size / projection.tile_size();
    const double cell_area = std::abs(glm::determinant(glm::dmat2(projection.axis_x(), projection.axis_y())));
    const glm::dvec2 offset = glm::round(drawn.middle - pivot);
    const bool fits = cells.x >= 0.9 && cells.x <= 2 && cells.y <= 1.75 * cells.x && drawn.area >= cell_area / 2 &&
                      std::max(std::abs(offset.x), std::abs(offset.y)) <= max_texture_side;
    return fits ? std::optional(glm::ivec2(offset)) : std::nullopt;
}

/// Whether most of the picture goes on for `depth` pixels below the front edges of a top.
bool has_walls(const Picture& picture, glm::dvec2 middle, const Projection& projection, double depth) {
    const BlockFaces faces(projection, middle);
    const auto walled = std::ranges::count_if(columns_across(middle, projection), [&](double x) {
        return alpha_at(picture, {x, faces.front_edge(x) + depth}) >= 128;
    });
    return 2 * walled >= probed_columns;
}

}  // namespace

glm::dvec3 BlockFaces::depths_at(glm::dvec2 point) const {
    constexpr double unseen = -1e9;
    const glm::dvec2 ground = projection_.to_ground(point - middle_);
    const glm::dvec2 down = projection_.to_ground({0, 1});
    const auto below = [&](int axis) {
        return down[axis] == 0 ? unseen : (ground[axis] - std::copysign(0.5, down[axis])) / down[axis];
    };
    return {0, below(0), below(1)};
}

std::optional<int> BlockFaces::face_at(glm::dvec2 point, double margin) const {
    const glm::dvec3 depths = depths_at(point);
    for (int face = 0; face < 3; ++face) {
        if (depths[face] - std::max(depths[(face + 1) % 3], depths[(face + 2) % 3]) >= margin) return face;
    }
    return std::nullopt;
}

double BlockFaces::front_edge(double x) const {
    const glm::dvec3 depths = depths_at({x, 0});
    return -std::max(depths[1], depths[2]);
}

TileShape shape_of(const Picture& picture, glm::dvec2 pivot, const Projection& projection) {
    const DrawnBox drawn = drawn_box_of(picture);
    const int least = least_alpha(picture, pivot, projection);
    std::optional<glm::ivec2> found = find_top(picture, drawn, pivot, projection, 1);
    TileShape shape;
    shape.tessellates = found.has_value();
    // From above, a floor fills its cell, and anything else of that size is an object.
    if (!found && least == 0 && !projection.is_top_down()) found = find_floor(drawn, pivot, projection);
    shape.covers_cell = least > 0 || found;
    shape.hides_cell = least >= opaque_alpha;

    const glm::ivec2 top = found.value_or(glm::ivec2(0));
    // A far view takes a floor's colour from its top, so it must know of one that is not on the cell.
    if ((found && least == 0) || has_walls(picture, pivot + glm::dvec2(top), projection, 1)) shape.top = top;
    return shape;
}

int rough_wall_height(const Picture& picture, glm::dvec2 pivot, const Projection& projection, int most) {
    const DrawnBox drawn = drawn_box_of(picture);
    for (const double slack : {1.0, std::max(1.0, projection.tile_size().y / 16)}) {
        const std::optional<glm::ivec2> top = find_top(picture, drawn, pivot, projection, slack);
        if (top && has_walls(picture, pivot + glm::dvec2(*top), projection, 3 * slack - 2))
            return -top->y + slack > most ? most : std::max(-top->y, 0);
    }
    return 0;
}

}  // namespace laige
