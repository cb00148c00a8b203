#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "light/frame_lights.hpp"
#include "light/gl/patch_maker.hpp"

namespace laige {

/// The patches of all of a frame's quads, as tables for the shaders.
class Patches {
public:
    struct OfBatch {
        bool patched = false;  ///< If not, each of its pixels works out its own light.
        bool has_boxes = false;
        std::uint32_t first_entry = 0;
    };

    /// With `wanted` false, no batch has any.
    void build(const DrawList& list, const FrameLights& light, std::span<const FrameForm> forms, bool wanted);

    const OfBatch& of_batch(std::size_t batch) const { return batches_[batch]; }

    /// In any frame so far, so that a program is not linked again as such things come and go.
    bool had_texel_patch() const { return had_texel_patch_; }

    /// They lie in one table in this order, with the sheet's strips last. A batch has an entry for each place
    /// in its pages.
    std::span<const PatchedBox> boxes() const { return boxes_; }
    std::span<const PatchEntry> entries() const { return entries_; }
    std::span<const SampleSheet::Band> used_bands() const { return used_bands_; }
    const SampleSheet& sheet() const { return sheet_; }

private:
    bool add(const DrawList& list, const Batch& batch, PatchMaker& maker, OfBatch& made);

    std::vector<OfBatch> batches_;
    std::vector<PatchedBox> boxes_;
    std::vector<PatchEntry> entries_;
    SampleSheet sheet_;
    std::vector<SampleSheet::Band> bands_before_batch_;
    std::vector<SampleSheet::Band> used_bands_;
    bool had_texel_patch_ = false;
};

}  // namespace laige
