#pragma once

#include <functional>

#include "laige/camera.hpp"
#include "laige/frame.hpp"
#include "support/model.hpp"

// True pictures of a model. They use none of laige's projection, keys, culling or heights.
namespace laige::test {

struct Seen {
    int ground = -1;
    int billboard = -1;
    glm::ivec2 cell{};
    int height = 0;
    Face face = Face::top;
    int solid = -1;

    friend bool operator==(const Seen&, const Seen&) = default;
};

struct Truth {
    Image picture;
    Raster<Seen> seen;
    Raster<double> heights{};  ///< Of the nearest solid thing.
    /// The picture again, with every ray moved by a part of a pixel.
    std::function<Image(glm::dvec2)> nudged{};
};

/// Cuts each pixel's ray with every face, and keeps the nearest. It takes the camera's turn and cut.
Truth cast_rays(const Model& model, const Camera& camera);

/// Paints everything whole, by ascending x + y - z of where it stands.
Truth paint_by_rows(const Model& model, const Camera& camera);

}  // namespace laige::test
