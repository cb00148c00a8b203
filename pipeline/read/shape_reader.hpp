#pragma once

#include "laige/scene.hpp"
#include "read/art_files.hpp"

namespace laige {

/// Four rises. Gives a level one after an error.
Slope read_slope(const yaml::Value& value);

/// A list of boxes, each of two opposite corners whose x and y are within `across`.
std::vector<SolidBox> read_boxes(const yaml::Value& value, Limit across);

/// The left and the right of `side`.
std::array<Art, 2> read_walls(const yaml::Fields& fields, const Art& face, ArtFiles& files);

/// The `boxes`, `height_map` and `turns` of a tile or a sprite whose own picture or top is `art`.
ShapeDefinition read_shape(const yaml::Fields& fields, const Art& art, Limit across, ArtFiles& files, Scene& scene);

}  // namespace laige
