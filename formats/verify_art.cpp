#include <limits>

#include <zstd.h>

#include "container.hpp"
#include "verifier.hpp"

namespace laige {
namespace {

/// Each part may rely on those before it in `first_fault`.
struct ArtVerifier : Verifier {
    const char* first_fault() const {
        if (!textures_valid()) return "TEXS";
        if (!pages_valid()) return "PAGE";
        if (!frames_valid()) return "FRAM";
        if (!height_maps_valid()) return "HMAP";
        if (!shapes_valid()) return "SHAP";
        if (!turns_valid()) return "TURN";
        if (!unlit_valid()) return "UNLT";
        if (!std::ranges::all_of(tables.lamps, lamp_valid)) return "LAMP";
        if (!looks_valid()) return "LOOK";
        if (!tiles_valid()) return "TILE";
        if (!std::ranges::all_of(tables.cels, [&](std::uint32_t frame) { return is_frame(frame); })) return "CELS";
        if (!tracks_valid()) return "TRAK";
        if (!clips_valid()) return "CLIP";
        if (!sprites_valid()) return "SPRT";
        if (!fonts_valid()) return "FONT";
        return materials_valid() ? nullptr : "MATL";
    }

    bool is_frame(std::uint32_t frame) const { return frame < tables.frames.size(); }

    bool textures_valid() const {
        std::uint64_t texels = 0;
        for (const TextureRecord& texture : tables.textures) {
            texels += std::uint64_t{texture.page_texels()} * texture.pages.count;
            if (texture.page_texels() == 0 || std::max(texture.width, texture.height) > max_texture_side ||
                texture.pages.count == 0 || texture.pages.count > max_texture_pages || texture.filter > Filter::linear)
                return false;
        }
        return texels <= max_pack_texels && divides(tables.textures, &TextureRecord::pages, tables.pages);
    }

    bool decodes_to(Blob blob, std::size_t size) const {
        const auto& pixels = contents.pixels;
        if (blob.offset > pixels.size() || blob.size > pixels.size() - blob.offset) return false;
        // zstd spends at least 4 bytes on 128 KiB, so a blob that claims more is not worth the memory.
        if (size > std::uint64_t{blob.size} * 32768) return false;
        for (auto rest = pixels.subspan(to_size(blob.offset), blob.size); !rest.empty();) {
            const std::size_t stored = ZSTD_findFrameCompressedSize(rest.data(), rest.size());
            // A size that is unknown or in error is larger than any page.
            const auto decoded = ZSTD_getFrameContentSize(rest.data(), rest.size());
            if (ZSTD_isError(stored) != 0 || decoded == 0 || decoded > size) return false;
            size -= decoded;
            rest = rest.subspan(stored);
        }
        return size == 0;
    }

    bool pages_valid() const {
        // A small file must not fill many pages from one blob.
        std::uint64_t stored = 0;
        for (const PageRecord& page : tables.pages) stored += std::uint64_t{page.pixels.size} + page.coverage.size;
        for (const HeightMapRecord& map : tables.height_maps) stored += map.levels.size;
        if (stored > contents.pixels.size()) return false;
        return std::ranges::all_of(tables.textures, [&](const TextureRecord& texture) {
            return std::ranges::all_of(slice(tables.pages, texture.pages), [&](const PageRecord& page) {
                return decodes_to(page.pixels, texture.page_texels() * 4) &&
                       decodes_to(page.coverage, container::coverage_bytes(texture.page_texels()));
            });
        });
    }

    static bool footprint_valid(glm::vec3 footprint) {
        return footprint == glm::vec3(0) ||
               (limits::footprint.contains(glm::dvec2(footprint)) && limits::roof.contains(footprint.z));
    }

    bool frames_valid() const {
        return tables.frames.size() <= max_frames && std::ranges::all_of(tables.frames, [&](const FrameRecord& frame) {
                   if (frame.texture >= tables.textures.size()) return false;
                   const TextureRecord& texture = tables.textures[frame.texture];
                   return frame.page < texture.pages.count && frame.width > 0 && frame.height > 0 &&
                          frame.x + frame.width <= texture.width && frame.y + frame.height <= texture.height &&
                          limits::pivot.contains({frame.pivot_x, frame.pivot_y}) && footprint_valid(frame.footprint);
               });
    }

    bool height_maps_valid() const {
        std::uint64_t texels = 0;
        return std::ranges::all_of(tables.height_maps, [&](const HeightMapRecord& map) {
            return (texels += map.texels()) <= max_height_texels && bounded(map.lowest, max_footprint) &&
                   map.unit >= 0 && map.unit <= 1 && decodes_to(map.levels, 2 * map.texels());
        });
    }

    bool shapes_valid() const {
        const auto box_valid = [](const SolidBox& box) {
            return bounded(box.low, 2 * max_footprint) && bounded(box.high, 2 * max_footprint) &&
                   box.low.x <= box.high.x && box.low.y <= box.high.y && box.low.z <= box.high.z;
        };
        const auto shape_valid = [&](const ShapeRecord& shape) {
            if (!is_frame(shape.frame) || shape.height_map >= tables.height_maps.size()) return false;
            const FrameRecord& frame = tables.frames[shape.frame];
            const HeightMapRecord& map = tables.height_maps[shape.height_map];
            return map.width == frame.width && map.height == frame.height && within(shape.boxes, tables.boxes) &&
                   shape.boxes.count <= max_boxes;
        };
        return std::ranges::all_of(tables.boxes, box_valid) && ascends(tables.shapes, &ShapeRecord::frame) &&
               std::ranges::all_of(tables.shapes, shape_valid);
    }

    bool turns_valid() const {
        return ascends(tables.turns, &TurnRecord::frame) && std::ranges::all_of(tables.turns, [&](const TurnRecord& r) {
                   return is_frame(std::max({r.frame, r.turns[0].frame, r.turns[1].frame, r.turns[2].frame}));
               });
    }

    bool unlit_valid() const {
        const auto record_valid = [&](const UnlitRecord& r) {
            return is_frame(r.frame) && none_or_below(r.mask, tables.frames.size()) &&
                   (r.mask == no_index || tables.frames[r.mask].texture == tables.frames[r.frame].texture);
        };
        return ascends(tables.unlit, &UnlitRecord::frame) && std::ranges::all_of(tables.unlit, record_valid);
    }

    static bool lamp_valid(const Lamp& lamp) { return check(lamp) && bounded(lamp.at, limits::lamp_offset.high); }

    bool looks_valid() const {
        return std::ranges::all_of(tables.looks, [&](const LookRecord& look) {
            const bool textured = is_frame(look.top) && look.picture == no_index && look.ground_picture == no_index;
            const bool drawn = look.top == no_index && is_frame(look.picture) && is_frame(look.ground_picture);
            const bool walled = is_frame(look.left) && is_frame(look.right);
            return (textured || drawn) && (walled || (look.left & look.right) == no_index);
        });
    }

    static bool steps_valid(std::span<const StepRecord> steps, std::size_t choices) {
        std::int64_t last = 0;
        for (const StepRecord& step : steps) {
            if (step.end <= last || step.end > max_moment || step.shows >= choices) return false;
            last = step.end;
        }
        return !steps.empty();
    }

    bool tiles_valid() const {
        std::uint64_t steps = 0;
        const auto tile_valid = [&](const TileRecord& tile) {
            steps += tile.steps.count;
            return steps <= tables.tile_steps.size() && within(tile.steps, tables.tile_steps) &&
                   within(tile.properties, tables.properties) && tile.slope.is_valid() &&
                   none_or_below(tile.lamp, tables.lamps.size()) &&
                   steps_valid(slice(tables.tile_steps, tile.steps), tables.looks.size());
        };
        return all_named(tables.tiles, tile_valid) && all_named(tables.variant_art, tile_valid) &&
               steps == tables.tile_steps.size();
    }

    bool fonts_valid() const {
        const auto glyph_valid = [&](const GlyphRecord& glyph) {
            return none_or_below(glyph.frame, tables.frames.size()) && bounded(glyph.advance, max_pivot);
        };
        const auto font_valid = [&](const FontRecord& font) {
            return glyph_valid(font.missing) && bounded(font.ascent, max_pivot) &&
                   bounded(font.line_height, max_pivot) &&
                   ascends(slice(tables.glyphs, font.glyphs), &GlyphRecord::code_point) &&
                   ascends(slice(tables.kernings, font.kernings),
                           [](const auto& k) { return std::pair(k.left, k.right); });
        };
        return divides(tables.fonts, &FontRecord::glyphs, tables.glyphs) &&
               divides(tables.fonts, &FontRecord::kernings, tables.kernings) &&
               std::ranges::all_of(tables.glyphs, glyph_valid) &&
               std::ranges::all_of(tables.kernings, [](const auto& k) { return bounded(k.amount, max_pivot); }) &&
               all_named(tables.fonts, font_valid);
    }

    bool tracks_valid() const {
        return divides(tables.tracks, &TrackRecord::steps, tables.steps) &&
               std::ranges::all_of(tables.tracks, [&](const TrackRecord& track) {
                   return steps_valid(slice(tables.steps, track.steps), tables.frames.size());
               });
    }

    bool clips_valid() const {
        return all_named(tables.clips, [&](const ClipRecord& clip) {
            const std::uint32_t directions = clip.tracks.count;
            return within(clip.tracks, tables.tracks) && (directions == 1 || directions == 4 || directions == 8);
        });
    }

    bool sprites_valid() const {
        return divides(tables.sprites, &SpriteRecord::cels, tables.cels) &&
               all_named(tables.sprites, [&](const SpriteRecord& sprite) {
                   return sprite.cels.count > 0 && within(sprite.clips, tables.clips) &&
                          none_or_below(sprite.default_clip, tables.clips.size());
               });
    }

    bool materials_valid() const {
        const auto parameter_valid = [](const ParameterRecord& parameter) {
            return parameter.size >= 1 && parameter.size <= 4 &&
                   bounded(parameter.value, std::numeric_limits<float>::max());
        };
        return tables.materials.size() <= max_materials &&
               divides(tables.materials, &MaterialRecord::parameters, tables.parameters) &&
               all_named(tables.parameters, parameter_valid) &&
               all_named(tables.materials, [&](const MaterialRecord& material) { return is_text(material.source); });
    }
};

}  // namespace

const char* fault_in_art(const PackContents& contents) {
    return ArtVerifier{{contents}}.first_fault();
}

}  // namespace laige
