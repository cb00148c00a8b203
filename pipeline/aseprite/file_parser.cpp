#include <algorithm>

#include <fmt/format.h>

#include "aseprite/byte_reader.hpp"
#include "aseprite/document.hpp"
#include "laige/parse.hpp"

namespace laige::aseprite {
namespace {

using images::Refusal;
using images::require;

constexpr std::size_t header_bytes = 128;
constexpr std::uint16_t frame_signature = 0xF1FA;
constexpr std::size_t most_layers = 65536;
constexpr int deepest_group = 32;

enum class Chunk : std::uint16_t {
    old_palette = 0x0004,
    old_six_bit_palette = 0x0011,
    layer = 0x2004,
    cel = 0x2005,
    tags = 0x2018,
    palette = 0x2019,
    slice = 0x2022,
    tileset = 0x2023,
};

enum class CelKind : std::uint8_t { raw, linked, compressed, tilemap };

/// Refuses a value that a later Aseprite has added to one of the format's lists.
template <class Enum>
Enum known(int value, Enum last, std::string_view what) {
    if (value <= static_cast<int>(last)) return static_cast<Enum>(value);
    throw Refusal(fmt::format("has a {} that laige does not know, number {}; export it as a sheet", what, value));
}

/// Refuses a size that the bytes cannot hold, before anything of that size is made.
StoredRaster checked(const StoredRaster& raster) {
    constexpr std::int64_t best_deflate_ratio = 1032;
    if (raster.size.y > max_image_pixels || raster.count() > max_image_pixels)
        throw Refusal(fmt::format("has a cel or a tileset of more than {} pixels", max_image_pixels));
    require(raster.count() * raster.bytes_each <=
            std::ssize(raster.bytes) * (raster.compressed ? best_deflate_ratio : 1));
    return raster;
}

class Parser {
public:
    Document read(std::string_view bytes) {
        ByteReader file(bytes);
        const int frame_count = read_header(ByteReader(file.take(header_bytes)));
        document_.timeline.milliseconds.clear();
        for (int frame = 0; frame < frame_count; ++frame) read_frame(file.block());
        for (const Layer& layer : document_.layers)
            require(layer.kind != LayerKind::tilemap || document_.tilesets.contains(layer.tileset));
        // Deleting frames can leave a tag that reaches past the last.
        for (FrameTag& tag : document_.timeline.tags) {
            tag.to = std::min(tag.to, frame_count - 1);
            tag.from = std::min(tag.from, tag.to);
        }
        return std::move(document_);
    }

private:
    int pixel_bytes() const { return static_cast<int>(document_.mode); }

    int read_header(ByteReader in) {
        document_.size = canvas_size(in.rest());
        in.take(6);
        const int frame_count = in.u16();
        in.take(4);
        const int bits = in.u16();
        require(frame_count > 0 && (bits == 8 || bits == 16 || bits == 32));
        images::check_frames(frame_count, document_.size);
        document_.mode = static_cast<ColourMode>(bits / 8);
        const std::uint32_t flags = in.u32();
        layers_have_opacity_ = (flags & 1) != 0;
        document_.composes_groups = (flags & 2) != 0;
        usual_milliseconds_ = in.u16();
        in.take(8);
        document_.transparent_index = in.u8();
        return frame_count;
    }

    void read_frame(ByteReader in) {
        require(in.u16() == frame_signature);
        const std::uint32_t old_count = in.u16();
        const int milliseconds = in.u16();
        in.take(2);
        const std::uint32_t count = in.u32();
        document_.timeline.milliseconds.push_back(milliseconds > 0 ? milliseconds : std::max(usual_milliseconds_, 1));
        std::vector<Cel>& cels = document_.frames.emplace_back().cels;
        for (std::uint32_t left = count > 0 ? count : old_count; left > 0; --left) read_chunk(in.block());
        std::ranges::sort(cels, {}, &Cel::layer);
        require(std::ranges::adjacent_find(cels, {}, &Cel::layer) == cels.end());
    }

    void read_chunk(ByteReader in) {
        switch (static_cast<Chunk>(in.u16())) {
            case Chunk::old_palette:
                read_old_palette(in, 8);
                break;
            case Chunk::old_six_bit_palette:
                read_old_palette(in, 6);
                break;
            case Chunk::layer:
                read_layer(in);
                break;
            case Chunk::cel:
                read_cel(in);
                break;
            case Chunk::tags:
                read_tags(in);
                break;
            case Chunk::palette:
                read_palette(in);
                break;
            case Chunk::slice:
                read_slice(in);
                break;
            case Chunk::tileset:
                read_tileset(in);
                break;
        }
    }

    void set_colour(std::uint64_t index, Colour colour) {
        if (index < 256 && document_.mode == ColourMode::indexed)
            document_.frames.back().palette_changes.push_back({static_cast<std::uint8_t>(index), colour});
    }

    void read_old_palette(ByteReader in, int bits) {
        if (has_new_palette_) return;
        const auto level = [&] {
            const int stored = in.u8();
            return static_cast<std::uint8_t>(stored << (8 - bits) | stored >> (2 * bits - 8));
        };
        std::uint64_t index = 0;
        for (int packets = in.u16(); packets > 0; --packets) {
            index += in.u8();
            const int count = in.u8();
            for (int left = count > 0 ? count : 256; left > 0; --left)
                set_colour(index++, {level(), level(), level(), 255});
        }
    }

    void read_palette(ByteReader in) {
        has_new_palette_ = true;
        in.take(4);
        const std::uint32_t first = in.u32();
        const std::uint32_t last = in.u32();
        in.take(8);
        for (std::uint64_t index = first; index <= last; ++index) {
            const bool named = (in.u16() & 1) != 0;
            set_colour(index, {in.u8(), in.u8(), in.u8(), in.u8()});
            if (named) in.text();
        }
    }

    void place_layer(Layer& layer) const {
        const std::vector<Layer>& layers = document_.layers;
        if (layers.size() == most_layers || layer.depth > deepest_group) {
            throw Refusal(
                fmt::format("has more than {} layers, or groups more than {} deep", most_layers, deepest_group));
        }
        int before = static_cast<int>(layers.size()) - 1;
        for (; before != no_parent && layers[before].depth >= layer.depth; before = layers[before].parent)
            layer.place_in_group = layers[before].place_in_group + 1;
        layer.parent = before;
        require(before == no_parent
                    ? layer.depth == 0
                    : layers[before].kind == LayerKind::group && layer.depth == layers[before].depth + 1);
    }

    void read_layer(ByteReader in) {
        Layer layer;
        const int flags = in.u16();
        layer.visible = (flags & 1) != 0;
        layer.background = (flags & 8) != 0;
        layer.reference = (flags & 64) != 0;
        layer.kind = known(in.u16(), LayerKind::tilemap, "kind of layer");
        layer.depth = in.u16();
        in.take(4);
        const BlendMode blend = known(in.u16(), BlendMode::divide, "blend mode");
        const std::uint8_t opacity = in.u8();
        const bool needs_hue = blend >= BlendMode::hue && blend <= BlendMode::luminosity;
        if (!layer.background && (!needs_hue || document_.mode != ColourMode::grey)) layer.blend = blend;
        if (!layer.background && layers_have_opacity_) layer.opacity = opacity;
        in.take(3);
        layer.name = in.text();
        if (layer.kind == LayerKind::tilemap) layer.tileset = in.u32();
        place_layer(layer);
        document_.layers.push_back(layer);
    }

    const Cel& earlier_cel(std::size_t frame, int layer) const {
        require(frame + 1 < document_.frames.size());
        const std::vector<Cel>& cels = document_.frames[frame].cels;
        const auto found = std::ranges::lower_bound(cels, layer, {}, &Cel::layer);
        require(found != cels.end() && found->layer == layer);
        return *found;
    }

    void read_cel(ByteReader in) {
        Cel cel;
        cel.layer = in.u16();
        require(cel.layer < std::ssize(document_.layers));
        cel.corner = {in.i16(), in.i16()};
        cel.opacity = in.u8();
        const CelKind kind = known(in.u16(), CelKind::tilemap, "kind of cel");
        cel.z_index = in.i16();
        in.take(5);
        if (kind == CelKind::linked) {
            const Cel& source = earlier_cel(in.u16(), cel.layer);
            cel.raster = source.raster;
            cel.masks = source.masks;
        } else {
            const bool of_tiles = kind == CelKind::tilemap;
            require(document_.layers[cel.layer].kind == (of_tiles ? LayerKind::tilemap : LayerKind::image));
            const images::ClaimedSize size{in.u16(), in.u16()};
            const int bits = of_tiles ? in.u16() : 8 * pixel_bytes();
            require(bits == 8 || bits == 16 || bits == 32);
            if (of_tiles) {
                cel.masks = {in.u32(), in.u32(), in.u32(), in.u32()};
                in.take(10);
            }
            cel.raster = checked({size, bits / 8, kind != CelKind::raw, in.rest()});
        }
        document_.frames.back().cels.push_back(cel);
    }

    void read_tileset(ByteReader in) {
        Tileset& tileset = document_.tilesets[in.u32()];
        const std::uint32_t flags = in.u32();
        const std::int64_t count = in.u32();
        tileset = {.tile_size = {in.u16(), in.u16()},
                   .embedded = (flags & 2) != 0,
                   .zero_is_empty = (flags & 4) != 0,
                   .raster = {}};
        require(tileset.tile_size.x > 0 && tileset.tile_size.y > 0);
        in.take(16);
        in.text();
        if ((flags & 1) != 0) in.take(8);
        if (tileset.embedded) {
            tileset.raster =
                checked({{tileset.tile_size.x, tileset.tile_size.y * count}, pixel_bytes(), true, in.take(in.u32())});
        }
    }

    void read_tags(ByteReader in) {
        int left = in.u16();
        for (in.take(8); left > 0; --left) {
            FrameTag& tag = document_.timeline.tags.emplace_back();
            tag.from = in.u16();
            tag.to = in.u16();
            tag.direction = known(in.u8(), TagDirection::pingpong_reverse, "tag direction");
            tag.repeat = in.u16();
            in.take(10);
            tag.name = in.text();
            if (!is_utf8(tag.name))
                throw Refusal(fmt::format("has a tag at frame {} whose name is not UTF-8; rename it", tag.from));
        }
    }

    void read_slice(ByteReader in) {
        std::uint32_t left = in.u32();
        const std::uint32_t flags = in.u32();
        if ((flags & 2) == 0) return;
        in.take(4);
        PivotSlice& slice = document_.timeline.slices.emplace_back();
        for (slice.name = in.text(); left > 0; --left) {
            const int frame = in.i32();
            const glm::dvec2 corner{in.i32(), in.i32()};
            const bool hidden = in.u32() == 0;
            in.take((flags & 1) != 0 ? 20 : 4);
            const glm::dvec2 pivot{in.i32(), in.i32()};
            if (!hidden) slice.pivots[frame] = corner + pivot;
        }
    }

    Document document_;
    int usual_milliseconds_ = 0;
    bool layers_have_opacity_ = false;
    bool has_new_palette_ = false;
};

}  // namespace

// A JPEG may have the same two bytes there, as the length of its first segment.
bool has_signature(std::string_view start) {
    return start.size() >= 6 && start.substr(4, 2) == "\xE0\xA5" && !start.starts_with("\xFF\xD8\xFF");
}

images::ClaimedSize canvas_size(std::string_view bytes) {
    ByteReader in(bytes);
    in.take(8);
    return {in.u16(), in.u16()};
}

Document parse(std::string_view bytes) {
    return Parser().read(bytes);
}

}  // namespace laige::aseprite
