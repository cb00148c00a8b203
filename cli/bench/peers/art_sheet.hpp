#pragma once

#include <vector>

#include "draw_scene.hpp"
#include "laige/image.hpp"

namespace laige::cli {

/// A rectangle of the sheet.
struct Cutout {
    glm::ivec2 corner;
    glm::ivec2 size;
    glm::ivec2 pivot;
};

/// All of a scene's art, pre-drawn on one texture with straight alpha. Round soft art, clear texels keep its colour,
/// so that filtering leaves no dark fringe.
struct ArtSheet {
    explicit ArtSheet(const DrawScene& scene);

    Image image;
    std::vector<Cutout> sprites;  ///< By `Walker::sheet`.

    // By kind, with their pivots on the middle of the cell's top.
    std::vector<Cutout> floors;
    std::vector<Cutout> left_cliffs;  ///< One step of each.
    std::vector<Cutout> right_cliffs;
    std::vector<Cutout> uprights;
};

}  // namespace laige::cli
