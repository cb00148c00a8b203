// The box round all that a world draws.
#include <array>

#include "frame/backdrops.hpp"
#include "frame/culling.hpp"
#include "frame/geometry.hpp"
#include "frame/scene_sprites.hpp"
#include "frame/tile_meshes.hpp"
#include "world/world_state.hpp"

namespace laige {
namespace {

class Measurer {
public:
    Measurer(SceneState& world, const Viewpoint& view)
        : world_(world),
          view_(view),
          tiles_(world, {.reserved_tile_quads = 0}),
          sprites_(world, 0, tiles_.art().stand_ins() + 1) {
        list_.tables = &world.tables;
        sprites_.begin(view);
    }

    std::optional<PixelBox> measure() {
        SceneSprites scene_sprites(world_);
        scene_sprites.add_objects(view_, sprites_);
        scene_sprites.add_particles(sprites_);
        list_.parts = sprites_.parts();
        tiles_.art().animate(view_.tick, view_.projection.turn(), sprites_.parts().data());
        for (std::size_t index = 0; index < sprites_.size(); ++index) {
            const std::uint32_t slot = sprites_.states()[index].material_slot();
            include(sprites_.instances()[index], slot == 0 ? 0 : world_.tables.materials[slot - 1].margin);
        }
        for (std::uint32_t index = 0; index < world_.parallax.size(); ++index) include_backdrop(ParallaxId{index});
        include_tiles();
        return extent_;
    }

private:
    void include(const Instance& quad, double margin = 0) {
        const PixelBox box = place(view_.projection, {}, quad, list_.frame_of(quad)).box(margin);
        extent_ = extent_ ? united(*extent_, box) : box;
    }

    void include_backdrop(ParallaxId id) {
        auto backdrop = backdrop_of(world_, id, view_);
        if (!backdrop || world_.parallax[id].repeat_x || world_.parallax[id].repeat_y) return;
        const std::size_t part = tiles_.art().stand_ins();
        sprites_.parts()[part] = backdrop->part;
        backdrop->quad.bits |= static_cast<std::uint32_t>(world_.tables.frames.size() + part);
        include(backdrop->quad);
    }

    /// Only a chunk that could widen the extent is decoded. Taking them by a long stride widens it early.
    void include_tiles() {
        constexpr std::size_t stride = 257;
        const auto chunks = world_.terrain.chunks().all();
        for (std::size_t start = 0; start < stride; ++start) {
            for (std::size_t index = start; index < chunks.size(); index += stride) include_chunk(chunks[index]);
        }
    }

    void include_chunk(const Chunk& chunk) {
        const auto map = tiles_.select(chunk.tilemap, view_);
        if (!map || chunk.summary.filled == 0) return;
        const PixelBox box = moved(
            SquareFinder(world_, view_.projection, tiles_.art(), chunk.tilemap, world_.scene.chunk_shift).box_of(chunk),
            view_.projection.to_pixels({map->offset.shift, 0}));
        if (extent_ && glm::min(extent_->min, box.min) == extent_->min &&
            glm::max(extent_->max, box.max) == extent_->max)
            return;
        for (const Instance& quad : tiles_.mesh_now(chunk.tilemap, chunk.at, view_.projection.turn()).instances)
            include(map->placed(quad, {}));
    }

    SceneState& world_;
    Viewpoint view_;
    TileMeshes tiles_;
    SpriteList sprites_;
    DrawList list_;
    std::optional<PixelBox> extent_;
};

}  // namespace

Result<std::optional<PixelBox>> World::bounds(std::optional<glm::dvec2> camera, int turn) {
    if (auto turns = state_->check_turn(turn); !turns) return fail(turns.error());
    constexpr double everywhere = 1e15;
    const Camera centred{.center = camera.value_or(glm::dvec2(0))};
    const Viewpoint view{camera ? &centred : nullptr, ticks(), 1, {}, {glm::dvec2(-everywhere), glm::dvec2(everywhere)},
                         projection().at_turn(turn)};
    return state_->unless_failed(Measurer(*state_, view).measure());
}

}  // namespace laige
