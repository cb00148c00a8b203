#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>

#include "frame/screen_list.hpp"
#include "frame/sprite_list.hpp"
#include "frame/tile_meshes.hpp"
#include "laige/sorter.hpp"

namespace laige {

/// Where each kind is in a `SpriteList`: the game's sprites start it, since they are declared before the rest is
/// gathered, then come the objects, and the particles end it.
struct SpriteKinds {
    std::uint32_t declared = 0;
    std::uint32_t objects = 0;

    /// The index of the sprite that is `rank`th among equal keys: objects, then the game's, then particles.
    /// It is arithmetic, since a branch would be taken at random.
    std::uint32_t index_of(std::uint32_t rank) const {
        const auto mask = [](bool holds) { return 0 - static_cast<std::uint32_t>(holds); };
        return rank + (mask(rank < objects) & declared) - (mask(rank - objects < declared) & objects);
    }
    std::uint32_t rank_of(std::uint32_t index) const { return SpriteKinds{objects, declared}.index_of(index); }
};

/// Sorts quads by key, and lays them out in drawing order as the instances that a frame streams.
class QuadStream {
public:
    /// Instances that were laid out together.
    struct Stretch {
        Range instances;
        Traits traits;
    };

    QuadStream(const TileMeshes& tiles, const SpriteList& sprites, std::size_t tile_quads, std::size_t sprite_quads);

    /// Starts a frame, and sorts its sprites together with the depth-sorted tiles.
    void begin(glm::ivec2 anchor, SpriteKinds kinds);

    /// The lowest layer with sorted quads yet to be laid out, or one above the highest layer if there is none.
    int next_layer() const;
    /// Moves on to that layer, whose sections `add_sorted` then gives.
    void enter_layer(int layer);
    Stretch add_sorted(Section section);

    /// A tilemap that is not depth-sorted, by key.
    Stretch add(const TilemapInView& map);
    Stretch add(const Instance& quad, std::uint16_t texture);
    Stretch add(const ScreenList& screen, const PackTables& tables);

    /// Puts in the place of each of the last stretch's quads those that `replace` adds for it, with its material.
    void replace_last(Stretch& stretch, const std::function<void(const Instance&)>& replace);

    std::span<const Instance> instances() const { return instances_; }
    std::span<Instance> instances_of(const Stretch& stretch) {
        return std::span(instances_).subspan(stretch.instances.first, stretch.instances.count);
    }
    /// Only in a stretch that has `Traits::material`.
    std::uint16_t material_slot(std::uint32_t index) const { return material_slots_[index]; }

private:
    /// A `KeyRun` of a mesh in view.
    struct TileRun {
        std::uint32_t count;
        std::uint32_t tilemap;  ///< Among those in view.
    };

    /// Things to sort: runs of tiles, and perhaps after those sprites.
    struct Items {
        explicit Items(std::size_t capacity);
        void clear();
        std::span<const std::uint32_t> sort();

        RawVector<TileRun> runs;
        RawVector<Section> sections;       ///< Of the runs.
        RawVector<std::uint32_t> sources;  ///< Of the runs.
        RawVector<DepthKey> keys;
        std::size_t quads = 0;  ///< In the runs.
        Sorter sorter;
    };

    std::size_t add_row(const TilemapInView& map, std::span<const std::uint32_t> row, Items& items, std::size_t next);
    void add_runs(const TilemapInView& map, Items& items);
    Instance* copy(std::uint32_t source, const TileRun& run, Instance* to) const;
    std::span<const std::uint32_t> select(Section section);
    Instance* copy_sorted(std::span<const std::uint32_t> order, Instance* to);
    /// Goes by the sources that `copy_sorted` has left.
    void note_materials(std::span<const std::uint32_t> order, std::size_t first);

    const TileMeshes& tiles_;
    const SpriteList& sprites_;
    glm::ivec2 anchor_{};
    SpriteKinds kinds_;
    Items sorted_;
    Items alone_;
    std::uint32_t sections_ = 0;  ///< A bit for each that `sorted_` has.
    Traits traits_;
    std::span<const std::uint32_t> layer_;  ///< The current layer's part of the order,
    std::span<const std::uint32_t> above_;  ///< and the rest.
    RawVector<std::uint32_t> selected_;
    RawVector<std::uint32_t> sources_;
    RawVector<Range> cursors_;  ///< For each mesh in a row: its next run, and that run's first quad.
    RawVector<Instance> instances_;
    RawVector<std::uint16_t> material_slots_;
};

}  // namespace laige
