#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <set>

#include "tiled/element.hpp"
#include "tiled/map.hpp"

// The parts of `read_map`.
namespace laige::tiled {

/// Those of the element's `properties` child, with dotted names for classes and lists.
PropertyList properties_of(const Element& element);

/// The same, with the element's class as `tiled.class`.
PropertyList properties_and_class_of(const Element& element);

/// None if the element has no image.
std::optional<ImageSource> image_of(const Element& element);

/// `holder` has the text: `data` itself, or one of its chunks.
Raster<Gid> decode_cells(const Element& data, const Element& holder, glm::ivec2 size);

/// Lays what the element says over `object`, leaving out its tile and its template.
void apply_object(const Element& element, MapObject& object);

/// Gives a name that is taken a suffix: `#2`, `#3` and so on.
class NameGiver {
public:
    std::string operator()(const std::string& wanted) {
        std::string name = wanted;
        while (!taken_.insert(name).second) name = wanted + "#" + std::to_string(++repeats_[wanted] + 1);
        return name;
    }

private:
    std::set<std::string> taken_;
    std::map<std::string, int> repeats_;
};

/// Fills a map's tilesets, reading each file once.
class TilesetReader {
public:
    TilesetReader(std::vector<Tileset>& tilesets, std::vector<std::filesystem::path>& sources)
        : tilesets_(tilesets), sources_(sources) {}

    /// The tilesets that a map or a template embeds or names.
    GidRanges read_all(const Element& owner);

private:
    std::size_t add(const Element& element);
    std::size_t add_file(const Element& reference);

    std::vector<Tileset>& tilesets_;
    std::vector<std::filesystem::path>& sources_;
    std::map<std::filesystem::path, std::size_t> files_;
    NameGiver names_;
};

/// Gives objects what they take from their templates and tiles.
class MapObjectReader {
public:
    MapObjectReader(const Map& map, TilesetReader& tilesets, std::vector<std::filesystem::path>& sources)
        : map_(map), tilesets_(tilesets), sources_(sources) {}

    std::vector<MapObject> read_all(const Element& layer);

private:
    MapObject read(const Element& element);
    const MapObject& template_of(const Element& element);

    const Map& map_;
    TilesetReader& tilesets_;
    std::vector<std::filesystem::path>& sources_;
    std::map<std::filesystem::path, MapObject> templates_;
    std::size_t bytes_ = 0;
};

}  // namespace laige::tiled
