#include "tiled/import.hpp"

#include <algorithm>
#include <cctype>
#include <utility>

#include <fmt/format.h>
#include <glm/common.hpp>

#include "tiled/kept_art.hpp"
#include "tiled/light_settings.hpp"
#include "tiled/object_importer.hpp"
#include "tiled/terrain_tiles.hpp"
#include "tiled/tile_layer_importer.hpp"
#include "tiled/tile_solids.hpp"

namespace laige::tiled {
namespace {

Blend blend_of(const MapLayer& layer, const LayerPlan& plan) {
    if (layer.blend_mode == "normal" || plan.is_data()) return Blend::alpha;
    if (layer.type != LayerType::group) {
        if (layer.blend_mode == "add") return Blend::additive;
        if (layer.blend_mode == "screen") return Blend::screen;
        if (layer.blend_mode == "multiply") return Blend::multiply;
    }
    throw Fault(layer.where, fmt::format("the blend mode {} is not supported; layers may be 'normal', 'add', 'screen' "
                                         "or 'multiply', and groups 'normal'",
                                         quote(layer.blend_mode)));
}

class MapImporter {
public:
    MapImporter(const Map& map, Scene& scene, ImportContext& context)
        : map_(map),
          scene_(scene),
          context_(context),
          grid_(map),
          art_(map, scene, context),
          solids_(map, art_, scene),
          ground_(scene) {}

    void add_all(const MapImport& request) {
        add_settings(request);
        for (const NamedSolid& named : request.solids) context_.attempt([&] { solids_.take(named); });
        const std::vector<LayerPlan> plans = plan_layers(map_, request.layers, context_);
        add_tilemaps(plans);
        for (std::size_t index = 0, tilemap = 0; index < plans.size(); ++index) {
            const MapLayer& layer = map_.layers[index];
            place(layer, plans[index], layer.type == LayerType::tiles ? tilemap++ : 0);
        }
        keep_art(map_, request.kept, art_, context_);
        if (request.adds_terrains) add_terrain_tiles(map_, request.own_tiles, art_, scene_, context_);
        solids_.give_to_tiles(context_);
        add_properties();
    }

private:
    void add_settings(const MapImport& request) {
        const Projection& own = grid_.projection();
        double step = own.step();
        context_.attempt([&] { step = request.step.value_or(step_of(map_).value_or(step)); });
        if (request.sets_projection) scene_.projection = Projection::create(own.axis_x(), own.axis_y(), step).value();
        if (request.sets_background) scene_.background = map_.background.value_or(transparent);
        context_.attempt([&] { give_light(map_, scene_.light); });
    }

    /// All of them come first, since other layers stand on the ground among them.
    void add_tilemaps(std::span<const LayerPlan> plans) {
        TileLayerImporter importer(map_, grid_, art_, scene_, context_);
        std::vector<double> shown;
        for (std::size_t index = 0; index < plans.size(); ++index) {
            if (map_.layers[index].type != LayerType::tiles) continue;
            importer.add(map_.layers[index], plans[index]);
            shown.push_back(shown_by_offset(map_.layers[index], plans[index]));
        }
        for (std::size_t tilemap = 0; tilemap < shown.size(); ++tilemap) ground_.add(tilemap, shown[tilemap]);
    }

    void place(const MapLayer& layer, const LayerPlan& plan, std::size_t tilemap) {
        double lowered = shown_by_offset(layer, plan);
        if (layer.type == LayerType::tiles && plan.follows_ground()) {
            const MapGround::Level level = ground_.level_under(scene_.tilemaps[tilemap]);
            scene_.tilemaps[tilemap].height_without_ground = level.height;
            if (!plan.is_data()) lowered = level.shown;
        }
        Parallax drift;
        context_.attempt([&] { drift = drift_of(layer, plan, lowered); });
        context_.attempt([&] { drift.blend = blend_of(layer, plan); });
        if (layer.type == LayerType::tiles) add_drift(layer, tilemap, drift);
        if (layer.type == LayerType::objects) add_objects(layer, plan, drift);
        if (layer.image && !plan.is_data()) add_image(layer, *layer.image, drift);
        if (layer.type == LayerType::objects || layer.type == LayerType::image)
            scene_.layers.push_back({layer.name, plan.number});
    }

    /// With those of its parts that have no other place for them.
    void add_properties() {
        PropertyList all = map_.properties;
        const auto add_under = [&](std::string_view part, const auto& owner) {
            for (const PropertyDefinition& property : owner.properties)
                all.push_back({fmt::format("tiled.{}.{}.{}", part, owner.name, property.name), property.value});
        };
        for (const Tileset& tileset : map_.tilesets) add_under("tilesets", tileset);
        for (const MapLayer& layer : map_.layers) {
            if (layer.type != LayerType::tiles) add_under("layers", layer);
        }
        inherit(scene_.properties, all);
    }

    /// The pixels of a layer's height that its offset shows. That is how an artist shows height in Tiled, so the two do
    /// not add up.
    double shown_by_offset(const MapLayer& layer, const LayerPlan& plan) const {
        const double rise = plan.settings.height.value_or(0) * scene_.projection.step();
        return std::clamp(-layer.look.offset.y, std::min(rise, 0.0), std::max(rise, 0.0));
    }

    Parallax drift_of(const MapLayer& layer, const LayerPlan& plan, double lowered) const {
        const glm::dvec2 offset = layer.type == LayerType::image ? grid_.from_picture(layer.look.offset)
                                                                 : layer.look.offset + glm::dvec2(0, lowered);
        Parallax drift;
        drift.layer = plan.number;
        drift.factor = 1.0 - layer.look.parallax;
        drift.center = scene_.projection.to_ground(grid_.from_picture(map_.parallax_origin));
        drift.offset = scene_.projection.to_ground(offset);
        if (const auto checked = check(drift); !checked)
            throw Fault(layer.where, "the layer's offset or parallax is too large: " + checked.error().message);
        return drift;
    }

    void add_drift(const MapLayer& layer, std::size_t tilemap, Parallax drift) {
        drift.tilemap = static_cast<TilemapId>(tilemap);
        if (drift.factor != glm::dvec2(0) || drift.offset != glm::dvec2(0) || drift.blend != Blend::alpha)
            scene_.parallax.push_back({layer.name, drift, std::nullopt});
    }

    /// The offset goes into the objects' positions, so that a game finds them where they show.
    void add_objects(const MapLayer& layer, const LayerPlan& plan, Parallax drift) {
        const glm::dvec2 offset = std::exchange(drift.offset, {});
        const bool moves = drift.factor != glm::dvec2(0);
        const ParallaxId id = moves ? static_cast<ParallaxId>(scene_.parallax.size()) : none<ParallaxId>;
        if (moves) scene_.parallax.push_back({layer.name, drift, std::nullopt});
        ObjectImporter{map_, grid_, ground_, art_, solids_, context_, layer, plan, offset, drift.blend, id}.add_to(
            scene_);
    }

    void add_image(const MapLayer& layer, ImageSource image, Parallax drift) {
        drift.repeat_x = layer.repeats.x;
        drift.repeat_y = layer.repeats.y;
        drift.tint = layer.look.colour();
        drift.visible = layer.look.visible;
        context_.add_source(image.path);
        context_.attempt([&] { image.unlit = unlit_in(layer_settings_among(layer.properties, layer.where)); });
        if (image.unlit && !image.unlit->mask.empty()) context_.add_source(image.unlit->mask);
        scene_.parallax.push_back({layer.name, drift, std::move(image)});
    }

    const Map& map_;
    Scene& scene_;
    ImportContext& context_;
    MapGrid grid_;
    MapArt art_;
    MapSolids solids_;
    MapGround ground_;
};

}  // namespace

void import_map(const MapImport& request, Scene& scene, Diagnostics& diagnostics) {
    try {
        ImportContext context(scene, diagnostics);
        Project project(request.path, request.project, request.project ? request.project_where : request.where,
                        context);
        const Map map = read_map(request.path, request.where, project, context);
        MapImporter(map, scene, context).add_all(request);
    } catch (const Fault& fault) {
        diagnostics.error(fault.where, fault.what());
    }
}

}  // namespace laige::tiled

bool laige::is_tiled_map(const std::filesystem::path& path) {
    std::string extension = path.extension().string();
    std::ranges::transform(extension, extension.begin(),
                           [](unsigned char c) { return static_cast<char>(std::tolower(c)); });
    // A world is read only to be refused for what it is.
    return extension == ".tmx" || extension == ".tmj" || extension == ".json" || extension == ".world";
}
