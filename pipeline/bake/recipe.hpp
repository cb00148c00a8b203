#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "bake/atlas_picture.hpp"
#include "bake/picture_loader.hpp"
#include "bake/tile_forms.hpp"

namespace laige {

/// What a recipe gives, less the pixels. It has at least one of the pictures.
struct Cut {
    std::optional<AtlasPicture> plain;
    std::optional<AtlasPicture> grown;  ///< Only of a tile, like `shape`.
    TileShape shape;
    std::optional<AtlasPicture> plain_mask;  ///< Each only if a mask makes some of that picture unlit.
    std::optional<AtlasPicture> grown_mask;
    bool looks_pre_drawn = false;  ///< Only of a whole picture.
};

/// How to make the atlas's pictures from a cutout.
struct Recipe {
    struct Whole {};
    struct Trimmed {
        Filter filter;
    };
    struct Tile {
        glm::dvec2 pivot;
        FormRules rules;
    };

    Cutout cutout;
    std::variant<Whole, Trimmed, Tile> form;

    /// Of all that `follow` depends on.
    Digest digest() const;

    /// Needs `PictureLoader::has_pixels`, and adds the pictures' pixels to `pixels`. Any thread may call it.
    Cut follow(PixelStore& pixels) const;
};

}  // namespace laige
