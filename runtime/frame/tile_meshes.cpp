#include "frame/tile_meshes.hpp"

#include <bit>
#include <string>
#include <utility>

#include "frame/culling.hpp"

namespace laige {
namespace {

/// A chunk and its eight neighbours, and the changes to it that each can see.
constexpr std::array<std::pair<glm::ivec2, std::uint8_t>, 9> neighbourhood{{{{0, 0}, Chunk::edited},
                                                                            {{-1, 0}, Chunk::low_x},
                                                                            {{0, -1}, Chunk::low_y},
                                                                            {{1, 0}, Chunk::high_x},
                                                                            {{0, 1}, Chunk::high_y},
                                                                            {{-1, -1}, Chunk::low_x | Chunk::low_y},
                                                                            {{1, -1}, Chunk::high_x | Chunk::low_y},
                                                                            {{-1, 1}, Chunk::low_x | Chunk::high_y},
                                                                            {{1, 1}, Chunk::high_x | Chunk::high_y}}};

/// Of a mesh on that side of an edited chunk. `changed` says whether the edit shows on the mesh's own tilemap.
bool is_stale(const Mesh& mesh, glm::ivec2 side, bool changed, bool walled) {
    if (changed && (side == glm::ivec2(0) || mesh.joins_neighbours)) return true;
    return (side.x == 0 || side.y == 0) && (walled || mesh.reads_neighbours);
}

}  // namespace

LAIGE_COLD TileMeshes::TileMeshes(SceneState& world, const WorldOptions& options)
    : world_(world),
      limit_(options.max_tile_quads),
      art_(world),
      builder_(std::min(options.reserved_tile_quads, 32 * world.scene.chunk_cells())),
      near_(world, art_, builder_),
      far_(world, art_, builder_, options.reserved_tile_quads),
      store_(options.reserved_tile_quads, options.max_tile_quads),
      settings_(world.terrain.tilemaps().size()) {
    for (const TilemapKind kind :
         {TilemapKind::ground, TilemapKind::overlay, TilemapKind::upright, TilemapKind::water}) {
        for (std::uint32_t index = 0; index < settings_.size(); ++index) {
            if (world.terrain.tilemaps()[index].record->kind == kind) by_kind_.push_back(index);
        }
    }
    tilemaps_.reserve(by_kind_.size());
    squares_.reserve(world.terrain.chunks().all().size() + world.terrain.chunks().max_pinned());
    in_view_.reserve(options.reserved_tile_quads / ResidentInstances::page_size);
}

void TileMeshes::catch_up() {
    Terrain& terrain = world_.terrain;
    if (std::exchange(reset_version_, terrain.reset_version()) != reset_version_) {
        store_.erase_if([](const Mesh& /*mesh*/) { return true; });
        far_.reset();
        skyline_.reset();
    }
    for (std::uint32_t index = 0; index < settings_.size(); ++index) {
        const Tilemap& map = terrain.tilemaps()[index];
        const bool matters = near_.underlaps().needed() || map.record->kind == TilemapKind::ground;
        const Setting now{map.drifts, map.parallax != none<ParallaxId>,
                          matters && near_.underlaps().stands_still_in_sight(map), terrain.highest_rise(index) > 0,
                          map.tint_of_meshes()};
        const Setting before = std::exchange(settings_[index], now);
        if (before == now) continue;
        store_.erase_if([&](const Mesh& mesh) {
            const auto is_beside = [&](const auto& near) {
                return terrain.chunks().find(index, mesh.place.at + near.first) != nullptr;
            };
            if (mesh.place.tilemap == index && (before.tint != now.tint || before.sloped != now.sloped)) return true;
            return mesh.reads_other_tilemaps && std::ranges::any_of(neighbourhood, is_beside);
        });
    }
    terrain.take_changes([&](const Chunk& chunk) {
        far_.forget(chunk);
        skyline_.forget(chunk);
        for (std::uint32_t turns = turns_; turns != 0; turns &= turns - 1) forget_near(chunk, std::countr_zero(turns));
    });
}

void TileMeshes::forget_near(const Chunk& chunk, int turn) {
    const glm::ivec2 front = front_of(world_.projection.at_turn(turn));
    const auto tilemaps = world_.terrain.tilemaps();
    const bool moves_ground =
        (chunk.changes & Chunk::reshaped) != 0 && tilemaps[chunk.tilemap].record->kind == TilemapKind::ground;
    for (std::uint32_t tilemap = 0; tilemap < tilemaps.size(); ++tilemap) {
        const bool own = tilemap == chunk.tilemap;
        const bool changed = own || (moves_ground && tilemaps[tilemap].record->follows());
        if (changed) forget_far(chunk, tilemap, turn);
        for (const auto& [side, change] : neighbourhood) {
            const std::uint32_t id =
                (chunk.changes & change) == change ? store_.find({tilemap, 0, chunk.at + side, turn}) : no_index;
            if (id == no_index) continue;
            // The walls of the cells behind come down to these.
            const bool walled = own && moves_ground && side * front == -side * side;
            if (is_stale(store_[id], side, changed, walled)) store_.erase(id);
        }
    }
}

void TileMeshes::forget_far(const Chunk& chunk, std::uint32_t tilemap, int turn) {
    const int side = 1 << world_.scene.chunk_shift;
    for (std::uint32_t levels = far_levels_; levels != 0; levels &= levels - 1) {
        const int level = std::countr_zero(levels);
        // A mesh's walls and joins depend on the patches round it.
        const int border = (chunk.changes & Chunk::reshaped) != 0 || world_.scene.joins.count > 0 ? 1 : 0;
        const glm::ivec2 first = ((chunk.at * side >> level) - border) >> FarMesher::patches_shift;
        const glm::ivec2 last = ((((chunk.at + 1) * side - 1) >> level) + border) >> FarMesher::patches_shift;
        for (int y = first.y; y <= last.y; ++y) {
            for (int x = first.x; x <= last.x; ++x) store_.erase(store_.find({tilemap, level, {x, y}, turn}));
        }
    }
}

std::optional<TilemapInView> TileMeshes::select(std::uint32_t tilemap, const Viewpoint& view) const {
    const Tilemap& map = world_.terrain.tilemaps()[tilemap];
    ParallaxOffset offset = ParallaxOffset::of(world_, map.parallax, view);
    offset.tint = offset.tint * map.tint_when_drawn();
    const int layer = offset.layer.value_or(map.record->layer);
    if (!map.shown || !offset.shown || !world_.shows_layer(layer)) return std::nullopt;
    const std::optional<Cutter> cutter = Cutter::of(world_.terrain, tilemap, view);
    if (cutter && cutter->takes_all() && cutter->leaves_nothing()) return std::nullopt;
    return TilemapInView{tilemap, CellOrder(view.projection, map), layer, offset, cutter};
}

std::uint32_t TileMeshes::build(const MeshPlace& place) {
    if (place.level > 0) {
        far_.build(place, limit_);
    } else {
        near_.build(place, limit_);
    }
    ++built_;
    if (builder_.quads().size() <= limit_) return store_.add(place, builder_);
    quads_ += builder_.quads().size();
    return no_index;
}

bool TileMeshes::collect(TilemapInView& map, const Viewpoint& view) {
    const PixelBox box = map.offset.box_in_view(view);
    const int turn = view.projection.turn();
    const SquareFinder finder(world_, view.projection, art_, map.tilemap,
                              level_ == 0 ? world_.scene.chunk_shift : level_ + FarMesher::patches_shift);
    map.meshes.first = static_cast<std::uint32_t>(in_view_.size());
    finder.find(box, squares_);
    if (turn != 0) sort_by_rows(squares_, map.order.listing_direction());
    for (const glm::ivec2 at : squares_) {
        const MeshPlace place{map.tilemap, level_, at, turn};
        std::uint32_t id = store_.find(place);
        if (id == no_index) {
            if (level_ == 0 && !finder.chunk_may_show(at, box)) continue;
            id = build(place);
            if (id == no_index) return false;
        }
        store_.use(id);
        const Mesh& mesh = store_[id];
        if (mesh.quads == 0 || !finder.may_show(mesh.box, box)) continue;
        in_view_.push_back(id);
        map.traits.include(mesh.traits);
        map.quads += mesh.quads;
        quads_ += mesh.quads;
        if (quads_ > limit_) return false;
    }
    map.meshes.count = static_cast<std::uint32_t>(in_view_.size()) - map.meshes.first;
    if (map.offset.tint.a < UINT8_MAX || map.offset.blend != Blend::alpha || map.cutter)
        map.traits.flags |= Traits::blends;
    if (map.offset.tint.a < opaque_alpha || (map.cutter && !map.cutter->leaves_nothing()))
        map.traits.flags |= Traits::faded;
    return true;
}

Result<> TileMeshes::collect(const Viewpoint& view) {
    catch_up();
    store_.begin_frame();
    tilemaps_.clear();
    in_view_.clear();
    quads_ = built_ = 0;
    turns_ |= 1U << view.projection.turn();
    level_ = far_.level_at(view.zoom());
    if (level_ > 0) {
        if (auto prepared = far_.prepare(level_); !prepared) return prepared;
        far_levels_ |= 1U << level_;
    }
    for (const std::uint32_t tilemap : by_kind_) {
        auto map = select(tilemap, view);
        if (map && !collect(*map, view)) break;
        if (map && map->quads > 0) tilemaps_.push_back(*map);
    }
    if (auto loaded = world_.terrain.chunks().take_failure(); !loaded) {
        // What was built from the chunks that failed has holes.
        world_.terrain.note_reset();
        return loaded;
    }
    if (quads_ <= limit_) return {};
    return fail(ErrorCode::budget, "the view holds more than " + std::to_string(limit_) +
                                       " tile quads; zoom in, or raise WorldOptions::max_tile_quads");
}

MeshQuads TileMeshes::mesh_now(std::uint32_t tilemap, glm::ivec2 chunk, int turn) {
    near_.build({tilemap, 0, chunk, turn}, limit_);
    return {builder_.quads(), builder_.cells()};
}

}  // namespace laige
