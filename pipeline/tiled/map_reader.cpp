#include <algorithm>
#include <array>

#include <fmt/format.h>
#include <glm/common.hpp>

#include "tiled/readers.hpp"

namespace laige::tiled {
namespace {

constexpr std::int64_t most_map_cells = std::int64_t{1} << 26;
constexpr std::size_t most_map_layers = 1000;
constexpr int longest_side = 2 * max_coordinate;

Orientation orientation_of(const Element& root) {
    const std::string orientation = root.text("orientation");
    if (orientation.empty()) throw Fault(root.where, "this is not a Tiled map, since it has no 'orientation'");
    if (orientation == "hexagonal" || orientation == "oblique") {
        throw Fault(root.where_is("orientation"),
                    orientation + " maps are not supported; laige reads isometric, staggered and orthogonal ones");
    }
    return static_cast<Orientation>(root.choice("orientation", {"orthogonal", "isometric", "staggered"}));
}

void read_geometry(const Element& root, Map& map) {
    map.rows = root.integer("height", 0, longest_side, 0);
    const int least = map.orientation == Orientation::staggered ? 2 : 1;
    map.cell_size = {root.integer("tilewidth", least, max_texture_side),
                     root.integer("tileheight", least, max_texture_side)};
    map.staggers_columns = root.choice("staggeraxis", {"y", "x"}) == 1;
    map.staggers_even = root.choice("staggerindex", {"odd", "even"}) == 1;
    if (map.orientation == Orientation::orthogonal) {
        const int order = root.choice("renderorder", {"right-down", "right-up", "left-down", "left-up"});
        map.draws_leftwards = order >= 2;
        map.draws_upwards = order % 2 == 1;
    }
    map.parallax_origin = root.pair("parallaxoriginx", "parallaxoriginy");
}

LayerLook look_of(const Element& element, const LayerLook& group) {
    const Colour tint = element.colour("tintcolor").value_or(Colour());
    // Before Tiled 0.15, an image layer had a position in place of an offset.
    const glm::dvec2 position = element.tag == "imagelayer" ? element.pair("x", "y") : glm::dvec2();
    return {group.offset + element.pair("offsetx", "offsety", position),
            group.parallax * element.pair("parallaxx", "parallaxy", {1, 1}),
            group.tint * glm::dvec4(tint.r, tint.g, tint.b, tint.a * element.number("opacity", 1, 0, 1)) / 255.0,
            element.flag("visible", true) && group.visible};
}

class LayerReader {
public:
    LayerReader(Map& map, MapObjectReader& objects, PropertyReader& properties, ImportContext& context)
        : map_(map), objects_(objects), properties_(properties), context_(context) {}

    void read_all(const Element& owner, std::optional<std::size_t> group) {
        constexpr std::array<std::string_view, 4> tags{"layer", "objectgroup", "imagelayer", "group"};
        for (const Element& element : owner.children) {
            const auto tag = std::ranges::find(tags, element.tag);
            if (tag == tags.end()) continue;
            if (map_.layers.size() == most_map_layers)
                throw LimitFault(element.where, fmt::format("a map has at most {} layers and groups", most_map_layers));
            map_.layers.push_back(read(element, static_cast<LayerType>(tag - tags.begin()), group));
            if (element.tag == "group") read_all(element, map_.layers.size() - 1);
        }
    }

private:
    MapLayer read(const Element& element, LayerType type, std::optional<std::size_t> group) {
        MapLayer layer;
        layer.type = type;
        context_.attempt([&] { layer.given_name = element.short_name("layer"); });
        layer.name = names_(layer.given_name);
        layer.where = element.where;
        layer.group = group;
        context_.attempt([&] {
            layer.look = look_of(element, group ? map_.layers[*group].look : LayerLook());
            layer.repeats = {element.flag("repeatx", false), element.flag("repeaty", false)};
        });
        layer.blend_mode = element.text("mode", "normal");
        layer.properties = properties_.all(element, "layer");
        context_.attempt([&] {
            if (type == LayerType::tiles) read_blocks(element, layer.blocks);
            if (type == LayerType::objects) layer.objects = objects_.read_all(element);
            if (type == LayerType::image) layer.image = image_of(element);
        });
        return layer;
    }

    void read_blocks(const Element& layer, std::vector<CellBlock>& blocks) {
        const Element* data = layer.child("data");
        if (!data) return;
        for (const Element& chunk : data->children) {
            if (chunk.tag == "chunk") context_.attempt([&] { blocks.push_back(read_block(*data, chunk, chunk)); });
        }
        // An empty layer of an infinite map has a size, and neither chunks nor cells.
        if (!data->child("chunk") && data->content.find_first_not_of(" \t\r\n") != std::string::npos)
            blocks.push_back(read_block(*data, *data, layer));
    }

    CellBlock read_block(const Element& data, const Element& holder, const Element& box) {
        const glm::ivec2 size(box.integer("width", 1, longest_side), box.integer("height", 1, longest_side));
        cells_ += std::int64_t{size.x} * size.y;
        if (cells_ > most_map_cells)
            throw LimitFault(box.where, fmt::format("a map's layers have at most {} cells in all", most_map_cells));
        return {{box.integer("x", -longest_side, longest_side, 0), box.integer("y", -longest_side, longest_side, 0)},
                decode_cells(data, holder, size),
                holder.where};
    }

    Map& map_;
    MapObjectReader& objects_;
    PropertyReader& properties_;
    ImportContext& context_;
    NameGiver names_;
    std::int64_t cells_ = 0;
};

}  // namespace

Colour LayerLook::colour(double opacity) const {
    const glm::vec<4, std::uint8_t> levels = glm::round(tint * glm::dvec4(1, 1, 1, opacity) * 255.0);
    return {levels.r, levels.g, levels.b, levels.a};
}

Map read_map(const std::filesystem::path& path, const Location& named_at, Project& project, ImportContext& context) {
    const Element root = read_element(path, "map", named_at, context);
    Map map;
    map.where = root.where;
    map.orientation = orientation_of(root);
    const std::optional<Fault> without_grid = context.attempt([&] { read_geometry(root, map); });
    context.attempt([&] { map.background = root.colour("backgroundcolor"); });
    PropertyReader properties(project, context);
    map.properties = properties.all(root, "map");
    TilesetReader tilesets(map.tilesets, properties, context);
    map.ranges = tilesets.read_all(root);
    MapObjectReader objects(map, tilesets, properties, context);
    LayerReader(map, objects, properties, context).read_all(root, std::nullopt);
    if (without_grid) throw Fault(*without_grid);
    return map;
}

}  // namespace laige::tiled
