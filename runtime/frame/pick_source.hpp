#pragma once

#include <vector>

#include "frame/batcher.hpp"
#include "frame/culling.hpp"
#include "frame/geometry.hpp"
#include "laige/frame.hpp"

namespace laige {

/// The frame last built, as picks of a point and of an area both read it. Pixels are the projection's, from the anchor.
struct PickSource {
    glm::dvec2 pixel_at(glm::dvec2 screen) const { return (sampled_corner(list) + screen) / list.camera.zoom; }

    /// As the renderer places it.
    Placement placement_of(const Instance& quad, const FrameView& frame) const;

    /// `texel` must lie inside the frame.
    Coverage coverage_of(const FrameView& frame, glm::ivec2 texel) const {
        return world.pack.coverage(world.tables.textures[frame.texture], frame.page,
                                   glm::ivec2(frame.position) + texel);
    }

    /// Of a texel that the placement holds. A wall's may be in any of its repeats.
    Coverage coverage_at(const Instance& quad, const FrameView& frame, glm::dvec2 texel) const;

    bool wants(const PickFilter& filter, TilemapId tilemap) const;

    /// Both leave the hit's face and point to the caller. `index` is into the sprite list.
    Hit hit_of(SpriteKinds kinds, std::size_t index) const;
    Hit hit_of(const TilemapInView& map, glm::ivec2 chunk, QuadCell cell) const;

    /// From the anchor to the world's origin, as the tilemap's parallax moves it.
    glm::dvec2 offset_of(const TilemapInView& map) const { return map.offset.box_in_view(view).min - view.box.min; }

    /// A loose box round a quad of a mesh with that radius, from the world's origin.
    PixelBox bounds_of(const Instance& quad, double radius) const {
        const Projection& projection = view.projection;
        const glm::dvec2 at = projection.axis_x() * double{quad.x} + projection.axis_y() * double{quad.y} -
                              glm::dvec2(0, projection.step() * quad.z);
        const glm::dvec2 reach =
            tile_size + radius + glm::dvec2(0, quad.rotation != 0 ? 2 * max_rise * projection.step() : 0);
        return {at - reach, at + reach + glm::dvec2(0, projection.step() * quad.scale_y)};
    }

    /// Calls `visit` with each chunk that may show in the area, its quads, and how far they reach from their positions.
    void for_each_chunk(const TilemapInView& map, const PixelBox& area, const auto& visit) {
        const PixelBox spot = moved({area.min - 1.0, area.max + 1.0}, offset_of(map));
        if (tiles.level() == 0) {
            for (const std::uint32_t id : tiles.meshes_of(map)) {
                const Mesh& mesh = tiles.store()[id];
                if (mesh.box.overlaps(spot)) visit(mesh.place.at, tiles.store().quads_of(mesh), mesh.radius);
            }
            return;
        }
        // Far meshes do not know their cells.
        const SquareFinder finder(world, view.projection, tiles.art(), map.tilemap, world.scene.chunk_shift);
        const glm::dvec2 reach = glm::max(-tiles.art().reach().min, tiles.art().reach().max);
        finder.find(spot, chunks);
        for (const glm::ivec2 chunk : chunks) {
            if (finder.chunk_may_show(chunk, spot))
                visit(chunk, tiles.mesh_now(map.tilemap, chunk, list.camera.turn), std::max(reach.x, reach.y));
        }
    }

    SceneState& world;
    const DrawList& list;
    const Viewpoint& view;
    TileMeshes& tiles;
    const SpriteList& sprites;
    Stances& stances;
    const Batcher& batcher;
    std::vector<glm::ivec2> chunks{};
    glm::dvec2 tile_size = world.projection.tile_size();
};

}  // namespace laige
