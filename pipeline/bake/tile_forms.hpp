#pragma once

#include <optional>

#include "bake/picture.hpp"
#include "bake/tile_shape.hpp"
#include "laige/scene.hpp"

namespace laige {

/// All of a scene that the forms of its tiles depend on.
struct FormRules {
    Projection projection;
    Filter filter = Filter::nearest;
    bool has_ground = false;
    bool has_only_ground = false;
};

FormRules form_rules_of(const Scene& scene);

/// The forms of a tile's picture. An edit may put any tile on any tilemap, so each that the scene's tilemaps draw is
/// made.
struct TileForms {
    TileShape shape;
    std::optional<Picture> grown;
    std::optional<Picture> plain;
};

TileForms forms_of(Picture picture, glm::dvec2 pivot, const FormRules& rules);

}  // namespace laige
