#include "read/sections.hpp"
#include "read/shape_reader.hpp"
#include "tiled/import.hpp"

namespace laige {
namespace {

std::optional<tiled::LayerKind> read_map_layer_kind(const yaml::Value& value) {
    return value.choice<tiled::LayerKind>({"ground", "overlay", "upright", "water", "data"});
}

/// A kind, or a mapping.
tiled::LayerSettings read_map_layer(const yaml::Value& value) {
    tiled::LayerSettings settings;
    if (!value.is_map()) {
        settings.kind = read_map_layer_kind({value.document(), &value.node(), "kind"});
        return settings;
    }
    const yaml::Fields fields(value, {"kind", "height", "base", "lift", "layer"});
    settings.kind = read_map_layer_kind(fields["kind"]);
    settings.height = fields["height"].integer(limits::height);
    settings.base = fields["base"].integer(limits::height);
    settings.lift = fields["lift"].number(limits::height);
    if (fields["layer"]) settings.layer = read_layer(fields["layer"]);
    return settings;
}

tiled::SolidSettings read_map_solid(const yaml::Value& value) {
    const yaml::Fields fields(value, {"slope", "boxes", "height"});
    tiled::SolidSettings solid{.height = fields["height"].number(0, max_height), .where = value.where()};
    if (fields["slope"]) solid.slope = read_slope(fields["slope"]);
    if (fields["boxes"]) solid.boxes = read_boxes(fields["boxes"], limits::tile_box_corner);
    if (value.is_map() && value.entries().size() != 1) value.error("a tile takes one of 'slope', 'boxes' and 'height'");
    return solid;
}

}  // namespace

void read_map(const yaml::Fields& root, Scene& scene) {
    tiled::MapImport request;
    request.sets_projection = !root["projection"];
    request.sets_background = !root["background"];
    yaml::Value file = root["map"];
    if (file.is_map()) {
        const yaml::Fields fields(file, {"file", "step", "layers", "tiles", "keep", "project", "terrains"});
        request.project = fields["project"].path();
        if (request.project) request.project_where = fields["project"].where();
        request.adds_terrains = fields["terrains"].boolean().value_or(true);
        request.step = fields["step"].number(limits::step);
        if (request.step && root["projection"])
            fields["step"].error("the scene has its own 'projection'; give the 'step' there");
        for (const yaml::Value& entry : fields["layers"].entries())
            request.layers.push_back({std::string(entry.key()), entry.where_key(), read_map_layer(entry)});
        for (const yaml::Value& entry : fields["tiles"].entries())
            request.solids.push_back({std::string(entry.key()), entry.where_key(), read_map_solid(entry)});
        for (const yaml::Value& item : fields["keep"].items()) {
            if (auto name = item.text()) request.kept.push_back({std::string(*name), item.where()});
        }
        file = fields.require("file");
    }
    const auto path = file.path();
    if (!path) return;
    if (root["tiles"].is_map()) {
        for (const yaml::Value& tile : root["tiles"].entries()) request.own_tiles.emplace_back(tile.key());
    }
    request.path = *path;
    request.where = file.where();
    tiled::import_map(request, scene, file.document().diagnostics());
}

}  // namespace laige
