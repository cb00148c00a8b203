#pragma once

#include <bitset>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "frame/backdrops.hpp"
#include "frame/quad_stream.hpp"

namespace laige {

/// Goes through a frame layer by layer and pass by pass, and cuts that order into batches. It never reorders.
class Batcher {
public:
    Batcher(const SceneState& world, const TileMeshes& tiles, QuadStream& stream, std::size_t quads);

    /// The stream must have begun. Fills in the list's batches, slices and instances; it must have its parts.
    void build(std::span<const Backdrop> backdrops, const ScreenList& screen, DrawList& list);

    /// Of the frame last built.
    bool is_drawn(int layer) const { return drawn_[layer - min_layer]; }
    bool has_heights(int layer) const { return with_heights_[layer - min_layer]; }

private:
    /// Quads that draw one after another: a tilemap's meshes where they lie, or a stretch of the stream.
    struct Group {
        Section section;
        const TilemapInView* map;  ///< Null unless they are one tilemap's.
        bool resident;
        QuadStream::Stretch stretch;
        bool after_blending = false;  ///< It follows a tilemap that blends, so its opaque quads cannot go first.
    };

    bool can_stay_resident(const TilemapInView& map) const;
    void gather_layer(int layer, std::span<const Backdrop> backdrops);
    bool needs_heights() const;
    void add_layer(int layer);

    void add_group(const Group& group, LayerPass step, float bias);
    void add_stretch(const QuadStream::Stretch& stretch, Batch state, float bias);
    void add_slice(const Slice& slice, const Batch& state);
    std::uint16_t texture_of(const Instance& instance) const;

    const SceneState& world_;
    const TileMeshes& tiles_;
    QuadStream& stream_;
    std::span<const FramePart> parts_;
    std::vector<Group> groups_;  ///< Of the current layer, by section.
    Column<Batch> batches_;
    Column<Slice> slices_;
    std::size_t first_open_ = 0;  ///< Batches before this one may not grow.
    std::bitset<max_layer - min_layer + 1> drawn_;
    std::bitset<max_layer - min_layer + 1> with_heights_;
};

}  // namespace laige
