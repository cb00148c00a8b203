#include "bake/atlas.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include <fmt/format.h>

#include "bake/page_layout.hpp"

namespace laige {
namespace {

constexpr int extrusion = 1;

std::uint16_t narrow(auto value) {
    return static_cast<std::uint16_t>(value);
}

/// Of the last frame in the tables.
void add_extra_records(const FrameOptions& options, std::uint32_t mask, PackTables& tables) {
    const auto frame = static_cast<std::uint32_t>(tables.frames.size() - 1);
    if (options.wholly_unlit || mask != no_index) tables.unlit.push_back({frame, mask});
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

std::pair<glm::ivec2, glm::ivec2> Atlas::Stored::room() const {
    const glm::ivec2 own = room_for(picture.size, extrusion);
    const glm::ivec2 more = mask ? room_for(mask->size, extrusion) : glm::ivec2(0);
    if (more.x * own.y < more.y * own.x) return {{own.x + more.x, own.y}, {own.x, 0}};
    return {{own.x, own.y + more.y}, {0, own.y}};
}

std::uint32_t Atlas::add(Digest key, const Frame& frame) {
    const auto [entry, added] = frame_indices_.emplace(key, frames_.size());
    if (added) frames_.push_back(frame);
    return entry->second;
}

std::uint32_t Atlas::add(const AtlasPicture& picture, Filter filter, const FrameOptions& options) {
    const std::optional<AtlasPicture> mask = options.mask ? std::optional(*options.mask) : std::nullopt;
    Hasher content("stored");
    content.add(picture.digest, filter, options.alone);
    if (mask) content.add(mask->digest);
    const auto [stored, is_new] = stored_indices_.emplace(content.digest(), stored_.size());
    if (is_new) {
        stored_.push_back({picture, filter, options.alone, options.identity.value_or(picture.digest.low), mask});
        stored_texels_ += picture.texels() + (mask ? mask->texels() : 0);
    }
    const std::uint32_t mask_frame = !mask ? no_index
                                           : add(Hasher("mask").add(stored->second, mask->corner).digest(),
                                                 {stored->second, mask->corner, {}, no_index, true});
    const glm::dvec3 footprint = options.footprint;
    Hasher key("frame");
    key.add(stored->second, picture.corner, glm::dvec2(options.pivot), options.top, footprint.x, footprint.y,
            footprint.z, options.shape, options.wholly_unlit, mask_frame);
    if (options.turns) {
        for (const TurnedFrame& turn : *options.turns) key.add(turn.frame, turn.mirrored, turn.fits);
    }
    return add(key.digest(), {stored->second, picture.corner, options, mask_frame});
}

Result<> Atlas::check_limits() const {
    if (std::max(frames_.size(), pixels_.size()) > max_frames)
        return fail(ErrorCode::budget, fmt::format("a pack holds at most {} frames", max_frames));
    if (std::max(kept_texels_, stored_texels_) > max_pack_texels) return fail(too_many_texels());
    return {};
}

void Atlas::add_page(glm::ivec2 size, int padding, Filter filter, bool starts_texture,
                     std::vector<TextureRecord>& textures) {
    if (starts_texture) {
        textures.push_back({{static_cast<std::uint32_t>(pages_.size()), 0},
                            narrow(size.x),
                            narrow(size.y),
                            filter,
                            static_cast<std::uint8_t>(padding)});
    }
    ++textures.back().pages.count;
    pages_.push_back({size, padding, {}});
}

FrameRecord Atlas::put(const AtlasPicture& picture, std::size_t texture, std::size_t page, glm::ivec2 corner,
                       std::span<const TextureRecord> textures) {
    pages_[textures[texture].pages.first + page].pictures.push_back({picture, corner});
    return {narrow(texture + page / max_texture_pages),
            narrow(page % max_texture_pages),
            narrow(corner.x),
            narrow(corner.y),
            narrow(picture.size.x),
            narrow(picture.size.y)};
}

void Atlas::place_together(std::span<const std::size_t> members, int page_size, std::vector<TextureRecord>& textures) {
    std::vector<LayoutItem> items;
    for (const std::size_t member : members) items.push_back({stored_[member].room().first, stored_[member].identity});
    const PageLayout layout = lay_out_pages(items, page_size);
    const std::size_t first = textures.size();
    for (std::size_t page = 0; page < layout.pages; ++page)
        add_page(layout.page_size, extrusion, stored_[members.front()].filter, page % max_texture_pages == 0, textures);
    for (std::size_t i = 0; i < members.size(); ++i) {
        Stored& stored = stored_[members[i]];
        const std::size_t page = layout.places[i].page;
        const glm::ivec2 corner = layout.places[i].corner + extrusion;
        stored.place = put(stored.picture, first, page, corner, textures);
        if (stored.mask) stored.mask_place = put(*stored.mask, first, page, corner + stored.room().second, textures);
    }
}

/// It must fill its page, so its mask gets a second.
void Atlas::place_alone(Stored& stored, std::vector<TextureRecord>& textures) {
    add_page(stored.picture.size, 0, stored.filter, true, textures);
    stored.place = put(stored.picture, textures.size() - 1, 0, {}, textures);
    if (!stored.mask) return;
    add_page(stored.picture.size, 0, stored.filter, false, textures);
    stored.mask_place = put(*stored.mask, textures.size() - 1, 1, {}, textures);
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
            const glm::ivec2 room = stored_[i].room().first;
            if (!stored_[i].alone && std::max(room.x, room.y) <= page_size) {
                shared.push_back(i);
            } else {
                place_alone(stored_[i], textures);
            }
        }
        if (!shared.empty()) place_together(shared, page_size, textures);
    }

    std::uint64_t texels = 0;
    for (const TextureRecord& texture : textures) texels += texture.page_texels() * texture.pages.count;
    if (texels > max_pack_texels) return fail(too_many_texels());
    if (textures.size() > std::numeric_limits<std::uint16_t>::max())
        return fail(ErrorCode::budget, "the art needs more than 65535 textures; raise the atlas's 'page_size'");

    write_pages(pages_, std::move(pixels_), cache, writer, counter);
    for (const Frame& frame : frames_) {
        const Stored& stored = stored_[frame.stored];
        FrameRecord& record = writer.tables().frames.emplace_back(frame.is_mask ? stored.mask_place : stored.place);
        record.trim_x = static_cast<std::int16_t>(frame.corner.x);
        record.trim_y = static_cast<std::int16_t>(frame.corner.y);
        record.pivot_x = frame.options.pivot.x;
        record.pivot_y = frame.options.pivot.y;
        record.footprint = frame.options.footprint;
        record.top_x = static_cast<std::int16_t>(frame.options.top.x);
        record.top_y = static_cast<std::int16_t>(frame.options.top.y);
        add_extra_records(frame.options, frame.mask, writer.tables());
    }
    return {};
}

}  // namespace laige
