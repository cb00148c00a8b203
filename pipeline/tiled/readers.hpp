#pragma once

#include <cstddef>
#include <filesystem>
#include <map>

#include "tiled/element.hpp"
#include "tiled/map.hpp"
#include "tiled/name_giver.hpp"
#include "tiled/property_reader.hpp"

// The parts of `read_map`.
namespace laige::tiled {

/// None if the element has no image.
std::optional<ImageSource> image_of(const Element& element);

/// `holder` has the text: `data` itself, or one of its chunks.
Raster<Gid> decode_cells(const Element& data, const Element& holder, glm::ivec2 size);

/// An object whose properties can still be replaced one by one.
struct ObjectDraft {
    MapObject object;
    PropertyMap properties;

    /// Lays what the element says over the object, leaving out its tile and its template.
    void apply(const Element& element, PropertyReader& reader);

    /// The object with its properties, and then those of its class.
    MapObject finish(PropertyReader& reader) &&;
};

/// Adds those of a tileset's terrain sets that are well formed.
void read_terrain_sets(const Element& element, PropertyReader& properties, ImportContext& context, Tileset& tileset);

/// Fills a map's tilesets, reading each file once.
class TilesetReader {
public:
    TilesetReader(std::vector<Tileset>& tilesets, PropertyReader& properties, ImportContext& context)
        : tilesets_(tilesets), properties_(properties), context_(context) {}

    /// The tilesets that a map or a template embeds or names.
    GidRanges read_all(const Element& owner);

private:
    std::size_t add(const Element& reference);
    void read(const Element& element, Tileset& tileset);
    void read_tile(const Element& element, Tileset& tileset);
    MapObject read_shape(const Element& element, const std::string& tile_title);

    std::vector<Tileset>& tilesets_;
    PropertyReader& properties_;
    ImportContext& context_;
    std::map<std::filesystem::path, std::size_t> files_;
    NameGiver names_;
};

/// Gives objects what they take from their templates, tiles and classes.
class MapObjectReader {
public:
    MapObjectReader(const Map& map, TilesetReader& tilesets, PropertyReader& properties, ImportContext& context)
        : map_(map), tilesets_(tilesets), properties_(properties), context_(context) {}

    /// In the order in which Tiled draws them.
    std::vector<MapObject> read_all(const Element& layer);

private:
    MapObject read(const Element& element);
    void give_light(const Element& element, MapObject& object);
    void inherit_light(const TileDetails* tile, MapObject& object);
    ObjectDraft read_template(const Element& instance);

    const Map& map_;
    TilesetReader& tilesets_;
    PropertyReader& properties_;
    ImportContext& context_;
    std::map<std::filesystem::path, Memo<ObjectDraft>> templates_;
};

}  // namespace laige::tiled
