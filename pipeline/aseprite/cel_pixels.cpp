#include "aseprite/cel_pixels.hpp"

#include <new>

#include <glm/common.hpp>
#include <zlib.h>

#include "aseprite/byte_reader.hpp"
#include "laige/diagnostics.hpp"

namespace laige::aseprite {
namespace {

std::string inflated(const StoredRaster& raster) {
    const auto size = static_cast<std::size_t>(raster.count() * raster.bytes_each);
    if (!raster.compressed || size == 0) return std::string(raster.bytes.substr(0, size));
    std::string bytes(size, '\0');
    auto length = static_cast<uLongf>(size);
    const int status =
        uncompress(reinterpret_cast<Bytef*>(bytes.data()), &length, reinterpret_cast<const Bytef*>(raster.bytes.data()),
                   static_cast<uLong>(raster.bytes.size()));
    if (status == Z_MEM_ERROR) throw std::bad_alloc();
    images::require(status == Z_OK && length == size);
    return bytes;
}

/// `colour_at` takes a place in the cel.
Image sampled(const Cel& cel, const Area& area, auto colour_at) {
    Image image(area.end - area.start, transparent);
    for (int y = 0; y < image.size.y; ++y) {
        for (int x = 0; x < image.size.x; ++x) image[{x, y}] = colour_at(area.start + glm::ivec2(x, y) - cel.corner);
    }
    return image;
}

}  // namespace

Area area_of(const Cel& cel, const Document& document) {
    using Wide = images::ClaimedSize;
    const Layer& layer = document.layers[cel.layer];
    const Wide unit = layer.kind == LayerKind::tilemap ? Wide(document.tilesets.at(layer.tileset).tile_size) : Wide(1);
    const auto on_canvas = [&](Wide at) { return glm::ivec2(glm::clamp(at, Wide(0), Wide(document.size))); };
    return {on_canvas(cel.corner), on_canvas(Wide(cel.corner) + cel.raster.size * unit)};
}

void CelPixels::enter(const Frame& frame) {
    for (const auto& [index, colour] : frame.palette_changes) palette_[index] = colour;
}

Colour CelPixels::background() const {
    return palette_[document_.transparent_index];
}

Colour CelPixels::colour_at(const std::string& pixels, std::int64_t index) const {
    const auto* pixel = reinterpret_cast<const std::uint8_t*>(&pixels[index * static_cast<int>(document_.mode)]);
    if (document_.mode == ColourMode::rgba) return {pixel[0], pixel[1], pixel[2], pixel[3]};
    if (document_.mode == ColourMode::grey) return {pixel[0], pixel[0], pixel[0], pixel[1]};
    return *pixel == document_.transparent_index ? transparent : palette_[*pixel];
}

Image CelPixels::colours_of(const Cel& cel) {
    const std::string stored = inflated(cel.raster);
    const Area area = area_of(cel, document_);
    if (document_.layers[cel.layer].kind == LayerKind::tilemap) return colours_of_tiles(cel, stored, area);
    return sampled(cel, area, [&](glm::ivec2 at) { return colour_at(stored, at.y * cel.raster.size.x + at.x); });
}

Image CelPixels::colours_of_tiles(const Cel& cel, const std::string& cells, const Area& area) {
    const Layer& layer = document_.layers[cel.layer];
    const Tileset& tileset = document_.tilesets.at(layer.tileset);
    if (!tileset.embedded) {
        throw images::Refusal("keeps the tiles of its layer " + quote(layer.name) +
                              " in another file; save the tileset inside it");
    }
    if (!tilesets_.contains(layer.tileset)) tilesets_[layer.tileset] = inflated(tileset.raster);
    const std::string& pixels = tilesets_[layer.tileset];
    const glm::ivec2 size = tileset.tile_size;
    return sampled(cel, area, [&](glm::ivec2 at) {
        const std::int64_t index = at.y / size.y * cel.raster.size.x + at.x / size.x;
        const std::uint32_t cell =
            ByteReader(std::string_view(cells).substr(index * cel.raster.bytes_each)).number(cel.raster.bytes_each);
        glm::ivec2 in_tile = at % size;
        if ((cell & cel.masks.flip_x) != 0) in_tile.x = size.x - 1 - in_tile.x;
        if ((cell & cel.masks.flip_y) != 0) in_tile.y = size.y - 1 - in_tile.y;
        if ((cell & cel.masks.swap_axes) != 0) in_tile = {in_tile.y, in_tile.x};
        const std::int64_t id = cell & cel.masks.id;
        const std::int64_t row = id * size.y + in_tile.y;
        const bool empty = (id == 0 && tileset.zero_is_empty) || row >= tileset.raster.size.y;
        return empty || in_tile.x >= size.x || in_tile.y >= size.y ? transparent
                                                                   : colour_at(pixels, row * size.x + in_tile.x);
    });
}

}  // namespace laige::aseprite
