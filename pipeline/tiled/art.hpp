#pragma once

#include <array>
#include <filesystem>
#include <map>

#include "tiled/collision_shapes.hpp"
#include "tiled/map.hpp"

namespace laige::tiled {

/// Adds a tile or a sprite to the scene when the map first uses it. `where` is the place of that use.
class MapArt {
public:
    MapArt(const Map& map, Scene& scene, ImportContext& context) : map_(map), scene_(scene), context_(context) {}

    /// Its index among the scene's tiles.
    std::uint32_t tile(const TileRef& tile, const Location& where);

    /// Those that have been added for one of a tileset's tiles, with any flips.
    std::vector<TileId> tiles_of(std::size_t tileset, int id) const;

    /// A tile with nothing but its art, which is not added.
    TileDefinition picture(const TileRef& tile, const Location& where);

    /// Adds each of its tiles, unflipped.
    void keep_tileset(std::size_t index, const Location& where);

    /// `pivot` is in the flipped picture. `room` is the object's box in that picture's pixels, before any flip. `shape`
    /// is null or the tile's own, from the least corner of its cell.
    SpriteId sprite(const TileRef& tile, glm::dvec2 pivot, glm::dvec2 room, bool wholly_unlit,
                    const ShapeDefinition* shape, const Location& where);

    /// Before any flip.
    glm::ivec2 size(const TileRef& tile, const Location& where);

    /// The size at which a tile layer draws it.
    glm::ivec2 box_on_layer(const TileRef& tile, const Location& where);
    PicturePlacement placement(const TileRef& tile, glm::ivec2 box, const Location& where);

    /// Where the middle of the cell is in a picture of that size that has no offset.
    glm::dvec2 cell_middle_in(glm::dvec2 box) const;

    /// All that have been added.
    const auto& tiles() const { return tiles_; }

    /// The collision shapes of a tile object, as properties.
    const PropertyList& shapes(const TileRef& tile, const Location& where);

    const TileDetails& details(const TileRef& tile) const;

private:
    struct Cutout {
        ImageSource source;
        glm::ivec2 size;
    };

    struct Reel {
        FrameSource frames;
        std::optional<ClipDefinition> clip;
    };

    const ImageSummary& summary_of(const ImageSource& image);
    Cutout cut(const TileRef& tile, const Location& where);
    ImageSource fit(const TileRef& tile, glm::ivec2 box, glm::dvec2 room, const Location& where);
    /// One of the pictures of `owner`, which may be animated.
    ImageSource frame_of(const TileRef& owner, int id, glm::ivec2 box, glm::dvec2 room, const Location& where);
    Reel reel_of(const TileRef& tile, glm::ivec2 box, glm::dvec2 room, const Location& where);
    PropertyList shapes_in(glm::ivec2 box, const TileRef& tile, const Location& where);
    std::string name_of(const TileRef& tile) const;

    const Map& map_;
    Scene& scene_;
    ImportContext& context_;
    const TileDetails no_details_{};
    std::map<std::filesystem::path, Memo<ImageSummary>> summaries_;
    std::map<TileRef, std::uint32_t> tiles_;
    std::map<TileRef, std::map<std::array<double, 6>, SpriteId>> sprites_;
    std::map<TileRef, Memo<PropertyList>> shapes_;
    std::size_t frames_ = 0;
    std::int64_t scaled_pixels_ = 0;
};

}  // namespace laige::tiled
