#include "laige/pack_records.hpp"
#include "read/sections.hpp"

namespace laige {
namespace {

std::optional<ImageRect> read_rect(const yaml::Value& value) {
    const auto parts = value.tuple(4, 4, "[x, y, width, height]");
    if (parts.empty()) return std::nullopt;
    const auto part = [&](std::size_t index, int least) {
        return parts[index].integer(least, max_texture_side).value_or(least);
    };
    return ImageRect{{part(0, 0), part(1, 0)}, {part(2, 1), part(3, 1)}, value.where()};
}

std::optional<ImageSource> read_image_source(const yaml::Value& path, const yaml::Value& rect, Scene& scene) {
    const auto file = read_source(path, scene);
    if (!file) return std::nullopt;
    return ImageSource{*file, read_rect(rect), path.where()};
}

/// A path, or `{image, rect}` for part of a sheet.
std::optional<ImageSource> read_texture(const yaml::Value& value, Scene& scene) {
    if (!value.is_map()) return read_image_source(value, {value.document(), nullptr, "rect"}, scene);
    const yaml::Fields fields(value, {"image", "rect"});
    return read_image_source(fields.require("image"), fields["rect"], scene);
}

void read_sides(const yaml::Value& value, TileDefinition& tile, Scene& scene) {
    if (!value.is_list()) {
        tile.left = tile.right = read_texture(value, scene);
    } else if (const auto pair = value.tuple(2, 2, "one texture, or a pair [left, right]"); !pair.empty()) {
        tile.left = read_texture(pair[0], scene);
        tile.right = read_texture(pair[1], scene);
    }
}

TileDefinition read_tile(const yaml::Value& value, Scene& scene) {
    const yaml::Fields fields(value, {"top", "side", "image", "rect", "pivot"});
    if (value.key() == "." || value.key().empty())
        value.document().diagnostics().error(value.where_key(), "this name means an empty cell; choose another");
    if (!fields["top"] && !fields["image"]) fields.lacks("'top' (a square texture) or 'image' (pre-drawn art)");
    if (fields["top"] && fields["image"]) value.error("a tile has 'top' or 'image', not both");
    if (fields["top"] && fields["pivot"]) fields["pivot"].error("'top' covers its cell, so only 'image' has a pivot");

    TileDefinition tile;
    tile.name = value.key();
    tile.top = read_image_source(fields["top"], fields["rect"], scene);
    tile.image = read_image_source(fields["image"], fields["rect"], scene);
    tile.pivot = fields["pivot"].number_pair(-max_pivot, max_pivot);
    read_sides(fields["side"], tile, scene);
    return tile;
}

}  // namespace

void read_tiles(const yaml::Value& value, Scene& scene) {
    for (const yaml::Value& entry : value.entries()) scene.tiles.push_back(read_tile(entry, scene));
}

void read_sprites(const yaml::Value& value, Scene& scene) {
    for (const yaml::Value& entry : value.entries()) {
        const yaml::Fields fields(entry, {"image", "rect", "pivot"});
        scene.sprites.push_back({std::string(entry.key()),
                                 read_image_source(fields.require("image"), fields["rect"], scene),
                                 fields["pivot"].number_pair(-max_pivot, max_pivot)});
    }
}

}  // namespace laige
