#include "tiled/collision_shapes.hpp"

#include <array>

#include <fmt/format.h>
#include <glm/common.hpp>
#include <glm/matrix.hpp>

#include "tiled/figure.hpp"

namespace laige::tiled {
namespace {

/// For a shape that no figure can follow through a slant or a stretch. Its points then count from the tile's corner.
void make_polygon(MapObject& shape, const glm::dmat2& to_pixels, glm::dvec2 origin) {
    const glm::dvec2 position = origin + to_pixels * shape.at;
    if (shape.figure == Figure::point) {
        shape.at = position;
        return;
    }
    shape.points = outline_of(shape, to_pixels);
    for (glm::dvec2& point : shape.points) point += position;
    if (shape.figure != Figure::polyline) shape.figure = Figure::polygon;
    shape.at = shape.size = {};
    shape.degrees = 0;
}

/// Tiled lays one cell of the grid on the picture's bottom-left corner, and counts both axes in its height.
void project_from_grid(MapObject& shape, glm::dvec2 cell, double picture_height) {
    const double across = cell.x / (2 * cell.y);
    make_polygon(shape, {across, 0.5, -across, 0.5}, {std::floor(cell.x / 2), picture_height - cell.y});
}

void place_shape(MapObject& shape, const Tileset& tileset, const PicturePlacement& placement) {
    if (tileset.isometric_cell) project_from_grid(shape, *tileset.isometric_cell, placement.picture.y);
    const auto has = [&](Gid flip) { return (placement.flips & flip) != 0; };
    const glm::dmat2 swap = has(gid_swap_axes) ? glm::dmat2(0, 1, 1, 0) : glm::dmat2(1);
    const glm::dmat2 linear = glm::dmat2(has(gid_flip_x) ? -1 : 1, 0, 0, has(gid_flip_y) ? -1 : 1) * swap *
                              glm::dmat2(placement.scale.x, 0, 0, placement.scale.y);
    const bool distorts = placement.scale.x != placement.scale.y;
    if (distorts && (shape.degrees != 0 || shape.figure == Figure::capsule)) make_polygon(shape, glm::dmat2(1), {});
    const bool has_points = shape.figure == Figure::polygon || shape.figure == Figure::polyline;
    shape.at = linear * shape.at + (swap * placement.box - linear * placement.picture) / 2.0;
    for (glm::dvec2& point : shape.points) point = linear * point;
    if (glm::determinant(linear) < 0) shape.degrees = 0 - shape.degrees;
    // A box keeps a positive size, so another of its corners becomes its position.
    const glm::dvec2 diagonal = linear * shape.size;
    shape.size = glm::abs(diagonal);
    if (!has_points) shape.at += rotation_by(radians_of(shape)) * glm::min(diagonal, 0.0);
}

void append_shape(MapObject shape, const std::string& prefix, PropertyList& all) {
    const std::array figures{"rectangle", "point", "ellipse", "capsule", "polygon", "polyline"};
    inherit(shape.properties, {{"name", shape.name},
                               {"type", shape.type},
                               {"outline", std::string(figures.at(index_of(shape.figure)))},
                               {"x", shape.at.x},
                               {"y", shape.at.y},
                               {"width", shape.size.x},
                               {"height", shape.size.y},
                               {"rotation", shape.degrees}});
    for (PropertyDefinition& property : shape.properties)
        all.push_back({prefix + property.name, std::move(property.value)});
    for (std::size_t i = 0; i < shape.points.size(); ++i) {
        all.push_back({fmt::format("{}points.{}.x", prefix, i), shape.points[i].x});
        all.push_back({fmt::format("{}points.{}.y", prefix, i), shape.points[i].y});
    }
}

}  // namespace

PropertyList shape_properties(std::span<const MapObject> shapes, const Tileset& tileset,
                              const PicturePlacement& placement) {
    PropertyList all;
    for (int index = 0; MapObject shape : shapes) {
        place_shape(shape, tileset, placement);
        append_shape(std::move(shape), fmt::format("tiled.shapes.{}.", index++), all);
    }
    return all;
}

std::vector<glm::dvec2> shape_outline(MapObject shape, const Tileset& tileset, const PicturePlacement& placement) {
    place_shape(shape, tileset, placement);
    make_polygon(shape, glm::dmat2(1), {});
    return std::move(shape.points);
}

}  // namespace laige::tiled
