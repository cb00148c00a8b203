#include <algorithm>
#include <cmath>

#include <zstd.h>

#include "container.hpp"
#include "pack_data.hpp"

namespace laige {
namespace {

bool within(Range range, std::size_t size) {
    return std::uint64_t{range.first} + range.count <= size;
}

/// False for NaN.
bool bounded(double value, double bound) {
    return std::abs(value) <= bound;
}

bool is_layer(int layer) {
    return layer >= min_layer && layer <= max_layer;
}

/// Whether the owners' ranges follow each other and use up the table, so that each record has one owner.
template <class Owner>
bool divides(const std::vector<Owner>& owners, Range Owner::* member, std::size_t size) {
    std::uint64_t next = 0;
    for (const Owner& owner : owners) {
        if ((owner.*member).first != next) return false;
        next += (owner.*member).count;
    }
    return next == size;
}

/// Each `valid` may rely on the tables verified before it in `first_fault`.
class Verifier {
public:
    explicit Verifier(const PackContents& contents) : contents_(contents), tables_(contents.tables) {}

    /// The section at fault, or null.
    const char* first_fault() const {
        if (!all_valid(tables_.textures) || !textures_fit()) return "TEXS";
        if (!pages_valid()) return "PAGE";
        if (tables_.frames.size() > max_frames || !all_valid(tables_.frames)) return "FRAM";
        if (!all_valid(tables_.tiles)) return "TILE";
        if (!all_valid(tables_.sprites)) return "SPRT";
        if (!all_valid(tables_.properties)) return "PROP";
        if (!all_valid(tables_.objects)) return "OBJS";
        if (!all_valid(tables_.tilemaps) || !divides(tables_.tilemaps, &TilemapRecord::chunks, tables_.chunks.size()))
            return "TMAP";
        if (!all_valid(tables_.scenes) || !scenes_divide_tables()) return "SCEN";
        return chunks_valid() ? nullptr : "CHNK";
    }

private:
    template <class Record>
    bool all_valid(const std::vector<Record>& table) const {
        return std::ranges::all_of(table, [&](const Record& record) { return this->valid(record); });
    }

    bool is_text(Range range) const { return within(range, tables_.strings.size()); }
    bool is_frame(std::uint32_t frame) const { return frame < tables_.frames.size(); }

    static bool valid(const TextureRecord& texture) {
        return texture.width > 0 && texture.width <= max_texture_side && texture.height > 0 &&
               texture.height <= max_texture_side && texture.pages.count > 0 &&
               texture.pages.count <= max_texture_pages && texture.filter <= Filter::linear;
    }

    bool textures_fit() const {
        std::uint64_t texels = 0;
        for (const TextureRecord& texture : tables_.textures) texels += texture.page_texels() * texture.pages.count;
        return texels <= max_pack_texels && divides(tables_.textures, &TextureRecord::pages, tables_.pages.size());
    }

    bool decodes_to(Blob blob, std::size_t size) const {
        const auto& pixels = contents_.pixels;
        return blob.offset <= pixels.size() && blob.size <= pixels.size() - blob.offset &&
               ZSTD_getFrameContentSize(pixels.data() + blob.offset, blob.size) == size;
    }

    bool pages_valid() const {
        return std::ranges::all_of(tables_.textures, [&](const TextureRecord& texture) {
            return std::ranges::all_of(slice(tables_.pages, texture.pages), [&](const PageRecord& page) {
                return decodes_to(page.pixels, texture.page_texels() * 4) &&
                       decodes_to(page.coverage, container::coverage_bytes(texture.page_texels()));
            });
        });
    }

    bool valid(const FrameRecord& frame) const {
        if (frame.texture >= tables_.textures.size()) return false;
        const TextureRecord& texture = tables_.textures[frame.texture];
        return frame.page < texture.pages.count && frame.width > 0 && frame.height > 0 &&
               frame.x + frame.width <= texture.width && frame.y + frame.height <= texture.height &&
               bounded(frame.pivot_x, max_pivot) && bounded(frame.pivot_y, max_pivot);
    }

    bool valid(const TileRecord& tile) const {
        const bool textured = is_frame(tile.top) && tile.picture == no_index && tile.ground_picture == no_index;
        const bool drawn = tile.top == no_index && is_frame(tile.picture) && is_frame(tile.ground_picture);
        const bool walled = is_frame(tile.left) && is_frame(tile.right);
        return is_text(tile.name) && (textured || drawn) && (walled || (tile.left & tile.right) == no_index);
    }

    bool valid(const SpriteRecord& sprite) const { return is_text(sprite.name) && is_frame(sprite.frame); }

    bool valid(const PropertyRecord& property) const {
        return is_text(property.name) && is_text(property.text) && property.kind <= PropertyKind::text;
    }

    bool valid(const ObjectRecord& object) const {
        constexpr int known_flags = ObjectRecord::follows_ground | ObjectRecord::flip_x | ObjectRecord::flip_y;
        return is_text(object.name) && within(object.properties, tables_.properties.size()) &&
               object.sprite < tables_.sprites.size() && bounded(object.x, max_coordinate) &&
               bounded(object.y, max_coordinate) && bounded(object.z, max_height) &&
               bounded(object.scale_x, max_scale) && bounded(object.scale_y, max_scale) &&
               std::isfinite(object.rotation) && is_layer(object.layer) && object.blend <= Blend::additive &&
               object.facing <= Facing::ground && (object.flags & ~known_flags) == 0;
    }

    bool valid(const TilemapRecord& tilemap) const {
        return is_text(tilemap.name) && is_layer(tilemap.layer) && bounded(tilemap.base, max_height) &&
               tilemap.kind <= TilemapKind::upright && (tilemap.flags & ~TilemapRecord::follows_ground) == 0 &&
               (!tilemap.follows() || tilemap.kind != TilemapKind::ground);
    }

    bool valid(const SceneRecord& scene) const {
        const auto projection = scene.projection();
        return is_text(scene.name) && scene.depth <= DepthRule::screen_row && projection &&
               projection->supports(scene.depth) && scene.chunk_shift >= min_chunk_shift &&
               scene.chunk_shift <= max_chunk_shift;
    }

    bool scenes_divide_tables() const {
        const auto& scenes = tables_.scenes;
        return !scenes.empty() && divides(scenes, &SceneRecord::tiles, tables_.tiles.size()) &&
               divides(scenes, &SceneRecord::sprites, tables_.sprites.size()) &&
               divides(scenes, &SceneRecord::tilemaps, tables_.tilemaps.size()) &&
               divides(scenes, &SceneRecord::objects, tables_.objects.size());
    }

    static bool valid(const ChunkRecord& chunk, const SceneRecord& scene) {
        const auto in_domain = [&](int at) {
            return at >= min_cell >> scene.chunk_shift && at <= max_cell >> scene.chunk_shift;
        };
        const ChunkSummary& summary = chunk.summary;
        return in_domain(chunk.x) && in_domain(chunk.y) && bounded(summary.lowest, max_height) &&
               bounded(summary.highest, max_height) && summary.raised <= summary.filled &&
               summary.filled <= scene.chunk_cells() &&
               chunk.block.size <= ZSTD_COMPRESSBOUND(scene.chunk_cells() * container::block_bytes_per_cell);
    }

    bool chunks_valid() const {
        const auto out_of_order = [](const ChunkRecord& a, const ChunkRecord& b) {
            return std::pair(a.y, a.x) >= std::pair(b.y, b.x);
        };
        std::uint64_t offset = 0;
        for (const SceneRecord& scene : tables_.scenes) {
            for (const TilemapRecord& tilemap : slice(tables_.tilemaps, scene.tilemaps)) {
                const auto chunks = slice(tables_.chunks, tilemap.chunks);
                if (std::ranges::adjacent_find(chunks, out_of_order) != chunks.end()) return false;
                for (const ChunkRecord& chunk : chunks) {
                    if (!valid(chunk, scene) || chunk.block.offset != offset) return false;
                    offset += chunk.block.size;
                }
            }
        }
        return offset == contents_.blocks_size;
    }

    const PackContents& contents_;
    const PackTables& tables_;
};

}  // namespace

Result<> verify_tables(const PackContents& contents) {
    if (const char* section = Verifier(contents).first_fault())
        return fail(damaged(std::string("section ") + section + " holds an invalid record"));
    return {};
}

}  // namespace laige
