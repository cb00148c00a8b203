#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "frame/chunk_mesher.hpp"
#include "frame/cutter.hpp"
#include "frame/far_mesher.hpp"
#include "frame/mesh_store.hpp"
#include "frame/skyline.hpp"
#include "frame/viewpoint.hpp"

namespace laige {

/// What a view shows of one tilemap.
struct TilemapInView {
    std::uint32_t tilemap;
    CellOrder order;
    int layer;
    ParallaxOffset offset;  ///< Its tint includes one that the game gave the tilemap.
    std::optional<Cutter> cutter{};
    Range meshes{};  ///< By y and then x, each in the order's `listing_direction`.
    Traits traits{};
    std::size_t quads = 0;

    /// Of a mesh's quad, as it is drawn.
    Instance placed(Instance quad, glm::ivec2 anchor) const {
        // A cut may take the blocks that hid its walls.
        if (cutter && quad.shape() == Shape::block) quad.rotation = static_cast<float>(walls_of(quad));
        if (cutter && cutter->takes(quad)) cutter->fade(quad);
        return offset.changes_quads() ? offset.apply(quad, anchor) : quad;
    }
    bool changes_quads() const { return cutter || offset.changes_quads(); }
    bool is_pickable(const Instance& quad) const {
        return !cutter || !cutter->hides_from_picks() || !cutter->takes(quad);
    }
};

/// The meshes of a world's tilemaps. They are kept whatever the camera, and are built when they are first seen, or
/// first seen after an edit.
class TileMeshes {
public:
    TileMeshes(SceneState& world, const WorldOptions& options);

    /// Lists what the view shows. Fails if a chunk is damaged, or there are more quads than the limit.
    Result<> collect(const Viewpoint& view);

    /// Those with anything in view, in the order in which equal keys go: by kind, and then as in the scene.
    std::span<const TilemapInView> tilemaps() const { return tilemaps_; }
    std::span<const std::uint32_t> meshes_of(const TilemapInView& map) const {
        return std::span(in_view_).subspan(map.meshes.first, map.meshes.count);
    }
    /// The `MeshPlace` level of the meshes in view.
    int level() const { return level_; }
    std::size_t built() const { return built_; }

    const MeshStore& store() const { return store_; }
    const TileArt& art() const { return art_; }
    /// It follows edits with the meshes.
    Skyline& skyline() { return skyline_; }

    /// None if it is hidden.
    std::optional<TilemapInView> select(std::uint32_t tilemap, const Viewpoint& view) const;

    /// A chunk's quads, which are not kept and last until the next call.
    MeshQuads mesh_now(std::uint32_t tilemap, glm::ivec2 chunk, int turn);

private:
    /// What meshes depend on, beside cells.
    struct Setting {
        bool drifts = false;
        bool is_offset = false;
        bool in_sight = false;
        bool sloped = false;
        Colour tint;

        friend bool operator==(Setting, Setting) = default;
    };

    void catch_up();
    void forget_near(const Chunk& chunk, int turn);
    void forget_far(const Chunk& chunk, std::uint32_t tilemap, int turn);
    /// Both fail only if there are more quads than the limit; the first then gives `no_index`.
    std::uint32_t build(const MeshPlace& place);
    bool collect(TilemapInView& map, const Viewpoint& view);

    SceneState& world_;
    std::size_t limit_;
    TileArt art_;
    MeshBuilder builder_;
    ChunkMesher near_;
    FarMesher far_;
    MeshStore store_;
    Skyline skyline_{world_};
    std::vector<std::uint32_t> by_kind_;
    std::vector<Setting> settings_;
    std::uint64_t reset_version_ = 0;
    std::uint32_t far_levels_ = 0;  ///< A bit for each of which there may be meshes.
    std::uint32_t turns_ = 0;       ///< Likewise.

    std::vector<TilemapInView> tilemaps_;
    std::vector<glm::ivec2> squares_;
    std::vector<std::uint32_t> in_view_;
    int level_ = 0;
    std::size_t quads_ = 0;
    std::size_t built_ = 0;
};

}  // namespace laige
