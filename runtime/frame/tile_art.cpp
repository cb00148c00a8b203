#include "frame/tile_art.hpp"

#include <algorithm>
#include <array>

#include "frame/geometry.hpp"
#include "internal/slabs.hpp"

namespace laige {
namespace {

constexpr std::array look_frames{&LookRecord::top, &LookRecord::picture, &LookRecord::ground_picture, &LookRecord::left,
                                 &LookRecord::right};

bool is_picture(std::uint32_t LookRecord::* member) {
    return member == &LookRecord::picture || member == &LookRecord::ground_picture;
}

/// The pixels that it goes below its pivot.
double depth_of(const FrameRecord& frame) {
    const FrameView view = FrameView::of(frame);
    return view.corner.y + view.size.y;
}

bool is_flat_floor(const LookRecord& look, const SceneState& world) {
    if (look.picture == no_index || look.left != no_index || !look.covers_cell) return false;
    if (world.tables.shape_of(look.ground_picture) != nullptr) return false;
    const FrameRecord& frame = world.tables.frames[look.ground_picture];
    if (frame.top_y == FrameRecord::no_walls) return true;
    return look.hides_cell && is_slab(depth_of(frame) - frame.top_y, world.projection);
}

}  // namespace

FaceArt TileArt::Tile::wall(bool on_left) const {
    if (left == no_index) return {top != no_index ? top : picture, wall_shade(on_left)};
    return {on_left ? left : right, {}};
}

LAIGE_COLD TileArt::TileArt(const SceneState& world)
    : world_(world),
      opacities_(world.tables.frames.size()),
      reach_{world.projection.tile_size() / -2.0, world.projection.tile_size() / 2.0},
      keeps_to_columns_(world.projection.axis_x().x * world.projection.axis_y().x <= 0) {
    for (const TextureRecord& texture : world.tables.textures)
        texels_to_measure_ += static_cast<std::int64_t>(2 * texture.page_texels() * texture.pages.count);
    const std::size_t count = world.tiles.size() + world.scene.variant_art.count;
    tiles_.reserve(count);
    for (std::size_t index = 0; index < count; ++index) add(record_of(index));
}

const TileRecord& TileArt::record_of(std::size_t index) const {
    if (index < world_.tiles.size()) return world_.tiles[index];
    return world_.tables.variant_art[world_.scene.variant_art.first + index - world_.tiles.size()];
}

void TileArt::include_picture(Tile& tile, TurnedFrame picture) {
    const FrameView frame = FrameView::of(world_.tables.frames[picture.frame]);
    PixelBox box{frame.corner, frame.corner + frame.size};
    if (picture.mirrored) box = {{-box.max.x, box.min.y}, {-box.min.x, box.max.y}};
    const glm::dvec2 farthest = glm::max(-box.min, box.max);
    reach_ = united(reach_, box);
    tile.radius = std::max(tile.radius, static_cast<float>(std::max(farthest.x, farthest.y)));
    tile.traits.include_texture(frame.texture);
    tile.traits.flags |= Traits::blends;
    if (farthest.x > world_.projection.tile_size().x / 2) tile.traits.flags |= Traits::overhangs;
    if (world_.tables.shape_of(picture.frame) != nullptr) tile.traits.flags |= Traits::height_map;
}

TurnedFrame TileArt::turned_picture_of(const Tile& tile, std::uint32_t LookRecord::* picture, int turn) const {
    const std::uint32_t first = world_.tables.looks[tile.first_look].*picture;
    TurnedFrame turned = world_.tables.at_turn(first, turn);
    // What stands in for an animation is turned as it plays.
    if (tile.*picture != first) turned.frame = tile.*picture;
    return turned;
}

bool TileArt::is_opaque_at(const Tile& tile, int turn, glm::dvec2 pixel) const {
    const PackTables& tables = world_.tables;
    const TurnedFrame picture = tables.at_turn(tables.looks[tile.first_look].ground_picture, turn);
    const FrameView frame = FrameView::of(tables.frames[picture.frame]);
    const glm::dvec2 texel = glm::dvec2(picture.mirrored ? -pixel.x : pixel.x, pixel.y) - glm::dvec2(frame.corner);
    return texel.x >= 0 && texel.y >= 0 && texel.x < frame.size.x && texel.y < frame.size.y &&
           world_.pack.coverage(tables.textures[frame.texture], frame.page, texel + glm::dvec2(frame.position)) ==
               Coverage::opaque;
}

PictureCut TileArt::cut_of(const Tile& tile) const {
    if (tile.ground_picture == no_index || !tile.covers_cell) return {};
    const int top_y = world_.tables.frames[tile.ground_picture].top_y;
    const int sink = top_y == FrameRecord::no_walls ? 0 : std::clamp(top_y, INT8_MIN, INT8_MAX);
    return {true, !tile.hides_cell && is_opaque_at(tile, 0, {0, sink}), static_cast<std::int8_t>(sink)};
}

void TileArt::add(const TileRecord& record) {
    const PackTables& tables = world_.tables;
    const auto steps = slice(tables.tile_steps, record.steps);
    Tile& tile = tiles_.emplace_back();
    static_cast<LookRecord&>(tile) = tables.looks[steps.front().shows];
    tile.is_ramp = !record.slope.is_level();
    tile.is_wedge = tile.is_ramp && tile.ground_picture != no_index &&
                    is_slab(depth_of(tables.frames[tile.ground_picture]), world_.projection);
    tile.is_flat = is_flat_floor(tile, world_);
    tile.first_look = steps.front().shows;
    tile.cut = cut_of(tile);
    for (const StepRecord& step : steps) {
        const LookRecord& look = tables.looks[step.shows];
        for (const auto member : look_frames) {
            if (look.*member == no_index) continue;
            tile.traits.include_texture(tables.frames[look.*member].texture);
            if (!is_picture(member)) continue;
            const bool turns = tables.turns_of(look.*member) != nullptr;
            tile.turns = tile.turns || turns;
            for (int turn = 0; turn < (turns ? 4 : 1); ++turn)
                include_picture(tile, tables.at_turn(look.*member, turn));
        }
    }
    if (steps.size() == 1) return;
    animated_.push_back(static_cast<std::uint32_t>(tiles_.size() - 1));
    for (const auto member : look_frames) {
        if (tile.*member != no_index) tile.*member = static_cast<std::uint32_t>(tables.frames.size() + stand_ins_++);
    }
}

void TileArt::measure(std::uint32_t index) {
    Tile& tile = tiles_[index];
    tile.measured = true;
    const auto& frames = world_.tables.frames;
    const bool is_block = !tile.has_walls() && !tile.is_flat && !tile.traits.has(Traits::height_map);
    if (is_block && !tile.turns && tile.ground_picture < frames.size() && may_read(frames[tile.ground_picture]))
        tile.cover = BlockCover::of(world_.pack, frames[tile.ground_picture], world_.projection);
    for (const StepRecord& step : slice(world_.tables.tile_steps, record_of(index).steps)) {
        for (const auto member : look_frames) {
            const std::uint32_t frame = world_.tables.looks[step.shows].*member;
            if (!tile.traits.has(Traits::blends) && frame != no_index && !is_opaque(frame))
                tile.traits.flags |= Traits::blends;
        }
    }
}

bool TileArt::may_read(const FrameRecord& frame) {
    texels_to_measure_ -= std::int64_t{frame.width} * frame.height;
    return texels_to_measure_ >= 0;
}

bool TileArt::is_opaque(std::uint32_t frame) {
    if (opacities_[frame] == Opacity::unknown) {
        const FrameRecord& record = world_.tables.frames[frame];
        const TextureRecord& texture = world_.tables.textures[record.texture];
        opacities_[frame] = Opacity::blends;
        if (!may_read(record)) return false;
        for (int y = record.y; y < record.y + record.height; ++y) {
            for (int x = record.x; x < record.x + record.width; ++x) {
                if (world_.pack.coverage(texture, record.page, {x, y}) != Coverage::opaque) return false;
            }
        }
        opacities_[frame] = Opacity::opaque;
    }
    return opacities_[frame] == Opacity::opaque;
}

void TileArt::animate(std::int64_t tick, int turn, FramePart* parts) const {
    const PackTables& tables = world_.tables;
    for (const std::uint32_t index : animated_) {
        const TileRecord& record = record_of(index);
        const auto steps = slice(tables.tile_steps, record.steps);
        const LookRecord& first = tables.looks[steps.front().shows];
        const LookRecord& now = tables.looks[shown_at(steps, record.loops, tick)];
        for (const auto member : look_frames) {
            if (first.*member == no_index) continue;
            std::uint32_t frame = now.*member != no_index ? now.*member : first.*member;
            if (is_picture(member)) frame = tables.at_turn(frame, turn).frame;
            *parts++ = {{}, {tables.frames[frame].width, tables.frames[frame].height}, frame};
        }
    }
}

}  // namespace laige
