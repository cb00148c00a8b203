#include <zstd.h>

#include "container.hpp"
#include "internal/turns.hpp"
#include "verifier.hpp"

namespace laige {
namespace {

/// Each part may rely on those before it in `first_fault`.
struct SceneVerifier : Verifier {
    /// Positions may be sums of a few that are each in the domain.
    static constexpr double farthest = 1e9;

    const char* first_fault() const {
        const auto property_valid = [&](const PropertyRecord& p) {
            return is_text(p.text) && p.kind <= PropertyKind::text;
        };
        const auto point_valid = [](const PointRecord& p) {
            return bounded(p.at, farthest) && bounded(p.distance, farthest);
        };
        if (!all_named(tables.properties, property_valid)) return "PROP";
        if (!std::ranges::all_of(tables.points, point_valid)) return "PNTS";
        if (!all_named(tables.layers, [](const auto& layer) { return limits::layer.contains(layer.value); }))
            return "LAYR";
        if (!emitters_valid()) return "EMIT";
        if (!tilemaps_valid()) return "TMAP";
        if (!scenes_valid()) return "SCEN";
        if (!all_named(tables.renames,
                       [&](const RenameRecord& r) { return is_text(r.now) && r.kind <= NameKind::object; }))
            return "RNAM";
        if (!divides(tables.prefabs, &Named<Range>::value, tables.prefab_objects)) return "PRFB";
        if (!divides(tables.joins, &JoinRecord::with, tables.joined_tiles) ||
            !divides(tables.joins, &JoinRecord::cases, tables.join_cases) ||
            !divides(tables.join_cases, std::identity(), tables.variants))
            return "JOIN";
        std::uint64_t block_offset = 0;
        for (const SceneRecord& scene : tables.scenes) {
            if (!parallax_valid(scene)) return "PLAX";
            if (!objects_valid(slice(tables.objects, scene.objects), scene)) return "OBJS";
            if (!prefabs_valid(scene)) return "PRFB";
            if (!joins_valid(scene)) return "JOIN";
            if (!chunks_valid(scene, block_offset)) return "CHNK";
        }
        return block_offset == contents.blocks_size ? nullptr : "CHNK";
    }

    bool emitters_valid() const {
        return all_named(tables.emitters, [&](const Named<Emitter>& emitter) {
            return index_of(emitter.value.sprite) < tables.sprites.size() && check(emitter.value);
        });
    }

    bool tilemaps_valid() const {
        return divides(tables.tilemaps, &TilemapRecord::chunks, tables.chunks) &&
               all_named(tables.tilemaps, [&](const TilemapRecord& map) {
                   const bool ground = map.kind == TilemapKind::ground;
                   return within(map.properties, tables.properties) && limits::layer.contains(map.layer) &&
                          limits::height.contains(map.base) && limits::height.contains(map.lift) &&
                          limits::height.contains(map.height_without_ground) && map.kind <= TilemapKind::water &&
                          map.flags < 2 * TilemapRecord::hidden && (!ground || (map.lift == 0 && !map.follows())) &&
                          map.highest_rise <= (map.follows() || map.kind == TilemapKind::water ? 0 : max_rise);
               });
    }

    static bool light_valid(const SceneLight& light) {
        const std::int64_t width = light.fog_width;
        const std::int64_t rows = width == 0 ? 0 : light.fog_levels.count / width;
        const auto fits = [](int first, std::int64_t cells) {
            return cells <= max_fog_side && first >= min_cell && first + cells - 1 <= max_cell;
        };
        return check(light.sun) && width * rows == light.fog_levels.count && (width == 0 || rows > 0) &&
               fits(light.fog_corner.x, width) && fits(light.fog_corner.y, rows);
    }

    bool settings_valid(const SceneRecord& scene) const {
        const auto projection = scene.projection();
        const ParticleSettings& particles = scene.particles;
        return within(scene.properties, tables.properties) &&
               std::uint64_t{scene.tiles.count} + scene.variant_art.count <= max_tiles &&
               scene.depth <= DepthRule::screen_row && projection && projection->supports(scene.depth) &&
               scene.chunk_shift >= min_chunk_shift && scene.chunk_shift <= max_chunk_shift &&
               limits::tick_rate.contains(scene.tick_rate) && limits::particle_count.contains(particles.capacity) &&
               limits::warm_up.contains(particles.warm_up) &&
               particles.capacity * particles.warm_up <= max_warm_up_steps && particles.math <= ParticleMath::fixed &&
               check(scene.camera.settings) && none_or_below(scene.camera.follow, scene.objects.count) &&
               limits::shake_pixels.contains(scene.camera.shake_pixels) && limits::relief.contains(scene.relief) &&
               check_turn(scene.camera.settings.turn, *projection, scene.may_turn) && light_valid(scene.light);
    }

    bool scenes_valid() const {
        const auto& scenes = tables.scenes;
        return !scenes.empty() && all_named(scenes, [&](const SceneRecord& scene) { return settings_valid(scene); }) &&
               divides(scenes, &SceneRecord::tiles, tables.tiles) &&
               divides(scenes, &SceneRecord::sprites, tables.sprites) &&
               divides(scenes, &SceneRecord::tilemaps, tables.tilemaps) &&
               divides(scenes, &SceneRecord::objects, tables.objects) &&
               divides(scenes, &SceneRecord::parallax, tables.parallax) &&
               divides(scenes, &SceneRecord::emitters, tables.emitters) &&
               divides(scenes, &SceneRecord::materials, tables.materials) &&
               divides(scenes, &SceneRecord::layers, tables.layers) &&
               divides(scenes, &SceneRecord::joins, tables.joins) &&
               divides(scenes, &SceneRecord::variant_art, tables.variant_art) &&
               divides(scenes, &SceneRecord::fonts, tables.fonts) &&
               divides(scenes, &SceneRecord::prefabs, tables.prefabs) &&
               divides(scenes, &SceneRecord::renames, tables.renames) &&
               divides(scenes, [](const SceneRecord& scene) { return scene.light.fog_levels; }, tables.fog_levels);
    }

    bool parallax_valid(const SceneRecord& scene) const {
        std::vector<bool> moved(scene.tilemaps.count);
        return all_named(slice(tables.parallax, scene.parallax), [&](const Named<Parallax>& named) {
            const Parallax& layer = named.value;
            if (layer.tilemap != none<TilemapId>) {
                if (index_of(layer.tilemap) >= moved.size() || moved[index_of(layer.tilemap)]) return false;
                moved[index_of(layer.tilemap)] = true;
            }
            return check(layer) && (layer.image == none<ImageId> || tables.is_image(layer.image));
        });
    }

    bool appearance_valid(const AppearanceRecord& look) const {
        if (!none_or_below(look.sprite, tables.sprites.size())) return false;
        const std::size_t frames = look.sprite == none<SpriteId> ? 0 : tables.sprites[index_of(look.sprite)].cels.count;
        return none_or_below(look.frame, frames) && none_or_below(look.clip, tables.clips.size()) &&
               none_or_below(look.material, tables.materials.size()) && bounded(look.direction, farthest) &&
               limits::object_scale.contains(look.scale) && std::isfinite(look.rotation) &&
               limits::layer.contains(look.layer) && look.blend <= Blend::multiply && look.facing <= Facing::ground;
    }

    bool object_valid(const ObjectRecord& object, const SceneRecord& scene) const {
        return is_text(object.type) && within(object.properties, tables.properties) &&
               none_or_below(object.parallax, scene.parallax.count) && bounded(object.at, farthest) &&
               bounded(object.size, farthest) && within(object.points, tables.points) &&
               within(object.path, tables.points) && object.path.count != 1 && limits::speed.contains(object.speed) &&
               object.playback <= Playback::ping_pong && object.outline <= Outline::polyline &&
               appearance_valid(object.appearance) && none_or_below(object.lamp, tables.lamps.size());
    }

    bool objects_valid(std::span<const ObjectRecord> objects, const SceneRecord& scene) const {
        std::vector<ObjectId> lineage;
        std::uint32_t next = 0;
        return all_named(objects, [&](const ObjectRecord& object) {
            while (!lineage.empty() && lineage.back() != object.parent) lineage.pop_back();
            if (lineage.empty() && object.parent != none<ObjectId>) return false;
            lineage.emplace_back(next++);
            return lineage.size() <= max_nesting && object_valid(object, scene);
        });
    }

    bool prefabs_valid(const SceneRecord& scene) const {
        return all_named(slice(tables.prefabs, scene.prefabs), [&](const Named<Range>& prefab) {
            const auto objects = slice(tables.prefab_objects, prefab.value);
            return std::ranges::count(objects, none<ObjectId>, &ObjectRecord::parent) == 1 &&
                   objects_valid(objects, scene);
        });
    }

    bool join_valid(const JoinRecord& join, const SceneRecord& scene) const {
        const auto case_valid = [&](Range range) {
            const auto variants = slice(tables.variants, range);
            return !variants.empty() && variants.back().share == UINT16_MAX &&
                   std::ranges::is_sorted(variants, {}, &VariantRecord::share) &&
                   std::ranges::all_of(variants, [&](const auto& one) { return one.art < scene.variant_art.count; });
        };
        const auto with = slice(tables.joined_tiles, join.with);
        return index_of(join.tile) < scene.tiles.count && ascends(with, std::identity()) &&
               std::ranges::all_of(
                   with, [&](TileId id) { return none_or_below(id, scene.tiles.count); }) &&
               join.heights <= JoinHeights::same_or_lower && std::ranges::max(join.case_of) < join.cases.count &&
               std::ranges::all_of(slice(tables.join_cases, join.cases), case_valid);
    }

    bool joins_valid(const SceneRecord& scene) const {
        const auto joins = slice(tables.joins, scene.joins);
        return ascends(joins, &JoinRecord::tile) &&
               std::ranges::all_of(joins, [&](const JoinRecord& join) { return join_valid(join, scene); });
    }

    static bool chunk_valid(const ChunkRecord& chunk, const SceneRecord& scene) {
        const auto in_domain = [&](int at) {
            return at >= min_cell >> scene.chunk_shift && at <= max_cell >> scene.chunk_shift;
        };
        const ChunkSummary& summary = chunk.summary;
        return in_domain(chunk.x) && in_domain(chunk.y) && limits::height.contains(summary.lowest) &&
               limits::height.contains(summary.highest) && summary.raised <= summary.filled &&
               summary.filled <= scene.chunk_cells() &&
               chunk.block.size <= ZSTD_COMPRESSBOUND(scene.chunk_cells() * container::block_bytes_per_cell(true));
    }

    bool chunks_valid(const SceneRecord& scene, std::uint64_t& offset) const {
        for (const TilemapRecord& tilemap : slice(tables.tilemaps, scene.tilemaps)) {
            const auto chunks = slice(tables.chunks, tilemap.chunks);
            if (!ascends(chunks, [](const ChunkRecord& chunk) { return std::pair(chunk.y, chunk.x); })) return false;
            for (const ChunkRecord& chunk : chunks) {
                if (!chunk_valid(chunk, scene) || chunk.block.offset != offset) return false;
                offset += chunk.block.size;
            }
        }
        return true;
    }
};

}  // namespace

const char* fault_in_scenes(const PackContents& contents) {
    return SceneVerifier{{contents}}.first_fault();
}

}  // namespace laige
