#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "support/pictures.hpp"

namespace laige::test {

inline const std::string isometric = R"(orientation="isometric" tilewidth="64" tileheight="32")";
inline const std::string orthogonal = R"(orientation="orthogonal" tilewidth="32" tileheight="32")";

inline const std::string middle_cell = "0,0,0,0,2,0,0,0,0";

/// A scene that imports map.tmx with these settings.
std::string with_layers(const std::string& layers);

/// Four tiles of 80 x 64 pixels, which overlap their neighbours on either grid.
std::string sheet_tileset(const std::string& attributes = "", const std::string& inner = "");

/// Three by three cells.
std::string tile_layer(const std::string& attributes = R"(name="floor")",
                       const std::string& cells = "1,2,3,4,1,2,3,0,4");

/// With a tile in cell (0, 0) only.
std::string lone_tile(std::uint32_t gid, const std::string& attributes = "");

/// The first of `parts` is on line 2.
std::string tmx(const std::string& attributes, const std::string& parts);

/// A layer's `<data>`, with no compression if `method` is empty.
std::string base64_data(const std::vector<std::uint32_t>& gids, const std::string& method);

/// The colour of a quarter of one of the sheet's tiles, row by row.
Colour quarter_colour(int tile, int quarter);

/// Has sheet.png, the same with gaps as spaced.png, and a 24 x 40 post.png.
struct MapWorkspace : Workspace {
    MapWorkspace();

    /// These write the map as map.tmx. `scene` is YAML that imports it.
    World load(const std::string& map, const std::string& scene = "map: map.tmx");
    std::string refusal(const std::string& map, const std::string& scene = "map: map.tmx") const;

    /// All that laige draws, without clear margins.
    Image picture(const std::string& map, const std::string& scene = "map: map.tmx");

    /// Compares with tmxrasterizer, pixel for pixel.
    testing::AssertionResult draws_like_tiled(const std::string& map, int allowed = 0);

    /// The same for what `scene` draws of the map.
    testing::AssertionResult imports_like_tiled(const std::string& map, const std::string& scene, int allowed = 0);

    /// Runs one of Tiled's programs, or throws.
    void run_tiled(std::vector<std::string> command) const;
};

Object object_named(World& world, const char* name);

/// The box round the pixels that are not clear.
PixelBox drawn_box(const Image& image);

}  // namespace laige::test
