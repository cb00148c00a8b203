#include "light/gl/patches.hpp"

namespace laige {

bool Patches::add(const DrawList& list, const Batch& batch, PatchMaker& maker, OfBatch& made) {
    const std::span<const Instance> all = batch.resident ? list.resident.instances : list.instances;
    const std::size_t first = entries_.size();
    for (const Slice& slice : list.slices_of(batch)) {
        // Each slice starts a page.
        entries_.resize(entries_.size() + (first - entries_.size()) % ResidentInstances::page_size);
        for (const Instance& quad : all.subspan(slice.first, slice.count)) {
            const std::optional<PatchEntry> entry = maker.entry_of(quad, batch);
            if (!entry) return false;
            made.has_boxes = made.has_boxes || entry->last.x < 0;
            entries_.push_back(*entry);
        }
    }
    return true;
}

void Patches::build(const DrawList& list, const FrameLights& light, std::span<const FrameForm> forms, bool wanted) {
    batches_.assign(list.batches.size(), {});
    boxes_.clear();
    entries_.clear();
    sheet_.clear();
    if (!wanted) return;
    PatchMaker maker(list, light.tiles_per_step, forms, sheet_, boxes_);
    for (std::size_t index = 0; index < batches_.size(); ++index) {
        if (!takes_light(list.batches[index])) continue;
        const std::size_t boxes = boxes_.size();
        const std::size_t entries = entries_.size();
        bands_before_batch_.assign(sheet_.bands().begin(), sheet_.bands().end());
        OfBatch made{.patched = true, .first_entry = static_cast<std::uint32_t>(entries)};
        if (add(list, list.batches[index], maker, made)) {
            batches_[index] = made;
        } else {
            boxes_.resize(boxes);
            entries_.resize(entries);
            sheet_.restore(bands_before_batch_);
        }
    }
    sheet_.list_used(used_bands_);
    had_texel_patch_ = had_texel_patch_ || maker.made_texel_patch();
}

}  // namespace laige
