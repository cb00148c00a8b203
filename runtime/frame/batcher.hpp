#pragma once

#include <bitset>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "frame/backdrops.hpp"
#include "frame/quad_stream.hpp"
#include "frame/stances.hpp"

namespace laige {

/// Goes through a frame layer by layer and pass by pass, and cuts that order into batches. It never reorders.
class Batcher {
public:
    Batcher(SceneState& world, const Viewpoint& view, const TileMeshes& tiles, SpriteList& sprites, Stances& stances,
            QuadStream& stream, std::size_t quads);

    /// The stream and the stances must have begun. Fills in the list's batches, slices, instances, parts and veil.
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
        bool faded = false;           ///< Whether any is solid, and has a tint that is not opaque.
    };

    bool can_stay_resident(const TilemapInView& map) const;
    void gather_layer(int layer, std::span<const Backdrop> backdrops);
    /// Level ground with nothing below it hides nothing, and is only painted.
    bool can_ground_hide() const;
    /// Whether buildings cover enough of the ground to repay a depth test of it.
    bool is_built_over() const;
    void drape_last(QuadStream::Stretch& stretch);
    /// Widens `veil_` round the group's faded solids, and gives whether it has any.
    bool find_faded(const Group& group);
    void add_layer(int layer);
    void add_passes(bool ground_hides, bool has_faded_solids, const Group& silhouettes);
    void add_pass(LayerPass step, const Group& silhouettes);
    void add_covered(const Group& silhouettes);

    void add_group(const Group& group, LayerPass step, float bias);
    /// Adds those of the group's quads that may meet `overlap_`, as if they were faded.
    void add_overlapping(const Group& group, const Batch& state, float bias);
    void add_stretch(const QuadStream::Stretch& stretch, Batch state, float bias, Colour tint = {});
    void add_slice(const Slice& slice, const Batch& state);
    std::uint16_t texture_of(const Instance& instance) const;
    /// Each is in pixels from the anchor.
    PixelBox box_of(const Instance& quad) const;
    PixelBox box_of(const Mesh& mesh) const;

    SceneState& world_;
    const Viewpoint& view_;
    const TileMeshes& tiles_;
    SpriteList& sprites_;
    Stances& stances_;
    QuadStream& stream_;
    std::optional<PixelBox> veil_;     ///< From the anchor.
    std::optional<PixelBox> overlap_;  ///< That of the current layer's silhouettes.
    std::vector<Group> groups_;        ///< Of the current layer, by section.
    RawVector<Batch> batches_;
    RawVector<Slice> slices_;
    bool has_cellars_ = false;    ///< Whether any shape reaches below its pivot.
    std::size_t first_open_ = 0;  ///< Batches before this one may not grow.
    std::bitset<max_layer - min_layer + 1> drawn_;
    std::bitset<max_layer - min_layer + 1> with_heights_;
};

}  // namespace laige
