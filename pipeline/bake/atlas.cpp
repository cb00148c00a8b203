#include "bake/atlas.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include <fmt/format.h>

#include "bake/page_layout.hpp"

namespace laige {
namespace {

constexpr int extrusion = 1;

/// Of the last frame in the tables.
void add_shape_and_turns(const FrameOptions& options, PackTables& tables) {
    const auto frame = static_cast<std::uint32_t>(tables.frames.size() - 1);
    if (options.shape) tables.shapes.push_back({frame, options.shape->height_map, options.shape->boxes});
    if (!options.turns) return;
    for (TurnedFrame& turn : tables.turns.emplace_back(TurnRecord{frame, *options.turns}).turns)
        turn.frame = std::min(turn.frame, frame);
}

}  // namespace

Error too_many_texels() {
    return {ErrorCode::budget, fmt::format("a pack holds at most {} texels; split it", max_pack_texels)};
}

void Atlas::keep(PixelStore pixels) {
    for (auto& [digest, image] : pixels) {
        const auto [entry, added] = pixels_.try_emplace(digest);
        if (!added) continue;
        kept_texels_ += image.pixels.size();
        if (purpose_ == Purpose::writing) entry->second = std::move(image);
    }
}

std::uint32_t Atlas::add(const AtlasPicture& picture, Filter filter, const FrameOptions& options) {
    const auto [stored, is_new] =
        stored_indices_.emplace(Hasher("stored").add(picture.digest, filter, options.alone).digest(), stored_.size());
    if (is_new) {
        stored_.push_back({picture, filter, options.alone, options.identity.value_or(picture.digest.low)});
        stored_texels_ += picture.texels();
    }
    const glm::dvec3 footprint = options.footprint;
    Hasher key("frame");
    key.add(stored->second, picture.corner, glm::dvec2(options.pivot), options.top, footprint.x, footprint.y,
            footprint.z, options.shape);
    if (options.turns) {
        for (const TurnedFrame& turn : *options.turns) key.add(turn.frame, turn.mirrored, turn.fits);
    }
    const auto [frame, added] = frame_indices_.emplace(key.digest(), frames_.size());
    if (added) frames_.push_back({stored->second, picture.corner, options});
    return frame->second;
}

Result<> Atlas::check_limits() const {
    if (std::max(frames_.size(), pixels_.size()) > max_frames)
        return fail(ErrorCode::budget, fmt::format("a pack holds at most {} frames", max_frames));
    if (std::max(kept_texels_, stored_texels_) > max_pack_texels) return fail(too_many_texels());
    return {};
}

void Atlas::place(std::span<const std::size_t> members, int page_size, int padding,
                  std::vector<TextureRecord>& textures) {
    std::vector<LayoutItem> items;
    for (const std::size_t member : members)
        items.push_back({room_for(stored_[member].picture.size, padding), stored_[member].identity});
    const PageLayout layout = lay_out_pages(items, page_size);
    const auto narrow = [](auto value) { return static_cast<std::uint16_t>(value); };
    const std::size_t first_texture = textures.size();
    const std::size_t first_page = pages_.size();
    for (std::size_t index = 0; index < layout.pages; ++index) {
        if (index % max_texture_pages == 0) {
            textures.push_back({{static_cast<std::uint32_t>(pages_.size()), 0},
                                narrow(layout.page_size.x),
                                narrow(layout.page_size.y),
                                stored_[members.front()].filter,
                                static_cast<std::uint8_t>(padding)});
        }
        ++textures.back().pages.count;
        pages_.push_back({layout.page_size, padding, {}});
    }
    for (std::size_t i = 0; i < members.size(); ++i) {
        Stored& stored = stored_[members[i]];
        const std::size_t page = layout.places[i].page;
        const glm::ivec2 corner = layout.places[i].corner + padding;
        stored.place = {narrow(first_texture + page / max_texture_pages),
                        narrow(page % max_texture_pages),
                        narrow(corner.x),
                        narrow(corner.y),
                        narrow(stored.picture.size.x),
                        narrow(stored.picture.size.y)};
        pages_[first_page + page].pictures.push_back({stored.picture, corner});
    }
}

Result<> Atlas::write(PackWriter& writer, int page_size, BakeCache& cache, const ProgressListener& listener) {
    if (auto within = check_limits(); !within) return within;
    std::vector<TextureRecord>& textures = writer.tables().textures;
    TaskCounter counter(listener, "packing pictures", stored_.size());
    counter.begin(0);
    for (const Filter filter : {Filter::nearest, Filter::linear}) {
        std::vector<std::size_t> shared;
        for (std::size_t i = 0; i < stored_.size(); ++i) {
            if (stored_[i].filter != filter) continue;
            const int side = std::max(stored_[i].picture.size.x, stored_[i].picture.size.y);
            if (side > max_texture_side)
                return fail(ErrorCode::budget,
                            "a ground tile must be under 16383 pixels a side, to leave room to grow");
            if (!stored_[i].alone && room_for({side, side}, extrusion).x <= page_size) {
                shared.push_back(i);
            } else {
                place({&i, 1}, side, 0, textures);
            }
        }
        if (!shared.empty()) place(shared, page_size, extrusion, textures);
    }

    std::uint64_t texels = 0;
    for (const TextureRecord& texture : textures) texels += texture.page_texels() * texture.pages.count;
    if (texels > max_pack_texels) return fail(too_many_texels());
    if (textures.size() > std::numeric_limits<std::uint16_t>::max())
        return fail(ErrorCode::budget, "the art needs more than 65535 textures; raise the atlas's 'page_size'");

    write_pages(pages_, std::move(pixels_), cache, writer, counter);
    for (const Frame& frame : frames_) {
        FrameRecord& record = writer.tables().frames.emplace_back(stored_[frame.stored].place);
        record.trim_x = static_cast<std::int16_t>(frame.corner.x);
        record.trim_y = static_cast<std::int16_t>(frame.corner.y);
        record.pivot_x = frame.options.pivot.x;
        record.pivot_y = frame.options.pivot.y;
        record.footprint = frame.options.footprint;
        record.top_x = static_cast<std::int16_t>(frame.options.top.x);
        record.top_y = static_cast<std::int16_t>(frame.options.top.y);
        add_shape_and_turns(frame.options, writer.tables());
    }
    return {};
}

}  // namespace laige
