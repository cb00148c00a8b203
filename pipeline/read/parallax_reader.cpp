#include <algorithm>

#include "read/art_files.hpp"
#include "read/name_index.hpp"
#include "read/sections.hpp"

namespace laige {
namespace {

void read_image_settings(const yaml::Fields& fields, Parallax& layer) {
    for (const char* key : {"layers", "premultiplied", "repeat", "size", "scale", "uv", "scroll", "unlit"}) {
        if (fields[key] && !fields["image"]) fields[key].error(quote(key) + " is for a layer with an 'image'");
    }
    if (fields["size"] && fields["scale"]) fields["scale"].error("'size' sets the scale of an image on the ground");
    const std::string axis = fields["repeat"] ? fields["repeat"].node().text : "";
    const bool both = axis != "x" && axis != "y" && fields["repeat"].boolean("true, false, x or y").value_or(false);
    layer.repeat_x = both || axis == "x";
    layer.repeat_y = both || axis == "y";
    layer.size = fields["size"].number_pair(limits::image_size).value_or(layer.size);
    layer.scale = fields["scale"].number(limits::image_scale).value_or(layer.scale);
    layer.uv = fields["uv"].number_pair(limits::coordinate).value_or(layer.uv);
    layer.scroll = fields["scroll"].number_pair(limits::scroll).value_or(layer.scroll);
}

ParallaxDefinition read_parallax_layer(const yaml::Value& value, const NameIndex& tilemaps, Scene& scene) {
    const yaml::Fields fields(
        value, {"name", "image", "tilemap", "layer", "factor", "center", "offset", "layers", "premultiplied", "repeat",
                "size", "scale", "uv", "scroll", "tint", "blend", "visible", "unlit"});
    ParallaxDefinition definition;
    definition.name = fields["name"].text().value_or("");
    if (!fields["name"] && !fields["image"] && !fields["tilemap"]) fields.lacks("'image' or 'tilemap'");
    if (fields["image"] && fields["tilemap"]) fields["tilemap"].error("'image' and 'tilemap' exclude each other");
    if (const auto path = read_source(fields["image"], scene)) {
        ImageSource image{.path = *path, .where = fields["image"].where()};
        read_image_options(fields, {&image, 1}, scene);
        definition.image = std::move(image);
    }

    Parallax& layer = definition.layer;
    int default_layer = -2;
    if (const auto tilemap = tilemaps.resolve(fields["tilemap"])) {
        layer.tilemap = TilemapId{*tilemap};
        default_layer = scene.tilemaps[*tilemap].layer;
        if (std::ranges::any_of(scene.parallax,
                                [&](const auto& other) { return other.layer.tilemap == layer.tilemap; }))
            fields["tilemap"].error("'tilemap' is the source of another layer");
    }
    layer.layer = read_layer(fields["layer"], default_layer);
    if (layer.tilemap != none<TilemapId>) scene.tilemaps[index_of(layer.tilemap)].layer = layer.layer;
    layer.factor = read_one_or_pair(fields["factor"], limits::factor, layer.factor);
    layer.center = fields["center"].number_pair(limits::coordinate).value_or(layer.center);
    layer.offset = fields["offset"].number_pair(limits::coordinate).value_or(layer.offset);
    layer.tint = fields["tint"].colour().value_or(layer.tint);
    layer.blend = read_blend(fields["blend"]);
    layer.visible = fields["visible"].boolean().value_or(true);
    read_image_settings(fields, layer);
    return definition;
}

}  // namespace

void read_parallax(const yaml::Value& value, Scene& scene) {
    const NameIndex tilemaps(scene.tilemaps, "tilemap");
    UniqueNames names("parallax layer", scene.parallax);
    for (const yaml::Value& item : value.items())
        names.add(scene.parallax.emplace_back(read_parallax_layer(item, tilemaps, scene)).name, item);
}

}  // namespace laige
