#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "aseprite/blend_modes.hpp"
#include "io/image_format.hpp"

// An Aseprite file, as its specification (ase-file-specs.md) lays it out, and the steps from its bytes to its frames.
// Each step may throw an `images::Refusal`.
namespace laige::aseprite {

/// By the bytes of a pixel.
enum class ColourMode : std::uint8_t { indexed = 1, grey = 2, rgba = 4 };

enum class LayerKind : std::uint8_t { image, group, tilemap };

inline constexpr int no_parent = -1;

/// Layers go from the bottom up, and a group comes straight before its members.
struct Layer {
    std::string_view name;
    LayerKind kind = LayerKind::image;
    int parent = no_parent;
    int depth = 0;
    int place_in_group = 0;
    bool visible = true;
    bool background = false;
    bool reference = false;
    BlendMode blend = BlendMode::normal;
    std::uint8_t opacity = 255;
    std::uint32_t tileset = 0;
};

/// The bits of a tilemap's cell.
struct TileMasks {
    std::uint32_t id = 0;
    std::uint32_t flip_x = 0;
    std::uint32_t flip_y = 0;
    std::uint32_t swap_axes = 0;
};

/// Rows of pixels or of tiles, as they are stored.
struct StoredRaster {
    images::ClaimedSize size{};
    int bytes_each = 0;
    bool compressed = true;
    std::string_view bytes;

    std::int64_t count() const { return size.x * size.y; }
};

struct Cel {
    int layer = 0;
    glm::ivec2 corner{};
    std::uint8_t opacity = 255;
    int z_index = 0;
    StoredRaster raster;
    TileMasks masks;
};

struct Tileset {
    glm::ivec2 tile_size{};
    bool embedded = false;
    bool zero_is_empty = true;
    StoredRaster raster;  ///< The tiles in one column.
};

struct PaletteChange {
    std::uint8_t index = 0;
    Colour colour;
};

struct Frame {
    std::vector<Cel> cels;  ///< By layer, with links followed.
    std::vector<PaletteChange> palette_changes;
};

/// It borrows the file's bytes.
struct Document {
    glm::ivec2 size{};
    ColourMode mode = ColourMode::rgba;
    std::uint8_t transparent_index = 0;
    bool composes_groups = false;  ///< Otherwise groups only show and hide their members.
    std::vector<Layer> layers;
    std::map<std::uint32_t, Tileset> tilesets;
    std::vector<Frame> frames;
    Timeline timeline;
};

bool has_signature(std::string_view start);
images::ClaimedSize canvas_size(std::string_view bytes);

/// Checks the structure, and inflates nothing.
Document parse(std::string_view bytes);

/// For each layer, whether it is drawn. `chosen` holds names or paths such as `group/name`; with none, the visible
/// layers are drawn.
std::vector<bool> choose_layers(std::span<const Layer> layers, std::span<const std::string> chosen);

/// Every frame, as Aseprite's editor shows it.
std::vector<Image> compose(const Document& document, const std::vector<bool>& drawn);

}  // namespace laige::aseprite
