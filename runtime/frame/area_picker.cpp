#include "frame/area_picker.hpp"

#include <algorithm>
#include <cmath>

#include "frame/draping.hpp"
#include "frame/frame_state.hpp"

namespace laige {
namespace {

/// The texels of a picture that the area can touch, as the first and the last.
PixelBox texels_under(const Placement& placement, const PixelBox& area, bool is_picture) {
    PixelBox texels{placement.texel_at(area.min), placement.texel_at(area.min)};
    for (const glm::dvec2 corner : {glm::dvec2(area.max.x, area.min.y), glm::dvec2(area.min.x, area.max.y), area.max})
        texels = united(texels, {placement.texel_at(corner), placement.texel_at(corner)});
    PixelBox whole{placement.outline(0), placement.outline(0)};
    for (const int corner : {1, 2, 3}) whole = united(whole, {placement.outline(corner), placement.outline(corner)});
    // A draped picture's outline is its cell's, which may be far larger.
    if (is_picture) whole = {glm::max(whole.min, 0.0), glm::min(whole.max, placement.size)};
    return {glm::floor(glm::max(texels.min, whole.min)), glm::min(glm::floor(texels.max), glm::ceil(whole.max) - 1.0)};
}

/// Of those in one row, the first and the last that do touch it.
glm::dvec2 columns_under(const Placement& placement, const PixelBox& area, const PixelBox& texels, double row) {
    const glm::dvec2 middle = placement.origin + placement.across * (placement.corner.x + 0.5) +
                              placement.down * (placement.corner.y + row + 0.5);
    const glm::dvec2 reach = (glm::abs(placement.across) + glm::abs(placement.down)) / 2.0;
    const PixelBox room{area.min - reach - middle, area.max + reach - middle};
    glm::dvec2 columns(texels.min.x, texels.max.x);
    for (const int axis : {0, 1}) {
        const double pitch = placement.across[axis];
        if (pitch == 0 && (room.min[axis] > 0 || room.max[axis] < 0)) return {1, 0};
        if (pitch == 0) continue;
        const glm::dvec2 ends = glm::dvec2(room.min[axis], room.max[axis]) / pitch;
        columns = {std::max(columns.x, std::ceil(std::min(ends.x, ends.y))),
                   std::min(columns.y, std::floor(std::max(ends.x, ends.y)))};
    }
    return columns;
}

}  // namespace

AreaPicker::AreaPicker(PickSource& source, const PixelBox& area, std::vector<Hit>& hits)
    : source_(source), screen_area_(area), area_{source.pixel_at(area.min), source.pixel_at(area.max)}, hits_(hits) {}

bool AreaPicker::reaches_area(const Instance& quad, bool inside) {
    if (quad.tint.a == 0) return false;
    std::uint32_t& known = seen_in_the_middle_[quad.frame() % seen_in_the_middle_.size()];
    if (inside && known == quad.frame() + 1) return true;
    const FrameView frame = source_.list.frame_of(quad);
    if (inside && source_.coverage_of(frame, frame.size / 2.0F) != Coverage::clear) {
        known = quad.frame() + 1;
        return true;
    }
    bool reaches = false;
    const auto try_piece = [this, &reaches](const Instance& piece, const FramePart& part) {
        reaches = reaches || has_texel_in_area(piece, FrameView::of(source_.world.tables, part));
    };
    const bool may_drape = quad.shape() == Shape::flat && source_.world.terrain.highest_rise() > 0;
    if (may_drape && drape(source_.world, source_.view, quad, source_.sprites.part_of(quad), try_piece)) return reaches;
    return has_texel_in_area(quad, frame);
}

bool AreaPicker::has_texel_in_area(const Instance& quad, const FrameView& frame) const {
    const Placement placement = source_.placement_of(quad, frame);
    if (!placement.box().overlaps(area_)) return false;
    const PixelBox texels = texels_under(placement, area_, !is_face(quad.shape()));
    if (!glm::all(glm::lessThanEqual(texels.min, texels.max))) return false;
    // From the middle down and then from the top, since art is seldom clear in its middle.
    const auto rows = static_cast<int>(texels.max.y - texels.min.y) + 1;
    for (int tried = 0; tried < rows; ++tried) {
        const double row = texels.min.y + (tried + rows / 2) % rows;
        const glm::dvec2 columns = columns_under(placement, area_, texels, row);
        if (!(columns.x <= columns.y)) continue;
        for (auto column = static_cast<int>(columns.x); column <= columns.y; ++column) {
            const glm::dvec2 texel = glm::dvec2(column, row) + 0.5;
            if ((!placement.corners || placement.holds(texel)) &&
                source_.coverage_at(quad, frame, texel) != Coverage::clear)
                return true;
        }
    }
    return false;
}

void AreaPicker::add_tiles(const TilemapInView& map) {
    if (!source_.batcher.is_drawn(map.layer)) return;
    const PixelBox area = moved(area_, source_.offset_of(map));
    source_.for_each_chunk(map, area_, [&](glm::ivec2 chunk, MeshQuads quads, double radius) {
        // A cell's quads follow one another.
        glm::ivec2 last_hit(-1);
        for (std::size_t index = 0; index < quads.instances.size(); ++index) {
            const QuadCell cell = quads.cells[index];
            const Instance& quad = quads.instances[index];
            const PixelBox box = source_.bounds_of(quad, radius);
            if (last_hit == glm::ivec2(cell.x, cell.y) || !box.overlaps(area) || !map.is_pickable(quad)) continue;
            const bool inside =
                box.min.x > area.min.x && box.min.y > area.min.y && box.max.x < area.max.x && box.max.y < area.max.y;
            if (!reaches_area(map.placed(quad, source_.list.anchor), inside)) continue;
            last_hit = {cell.x, cell.y};
            Hit& hit = hits_.emplace_back(source_.hit_of(map, chunk, cell));
            hit.point = {glm::dvec2(hit.cell) + 0.5 + map.offset.shift, hit.height};
        }
    });
}

void AreaPicker::add_sprites(SpriteKinds kinds, std::size_t first, std::size_t end) {
    const SpriteList& sprites = source_.sprites;
    const PackedBox near = box_touching(screen_area_);
    const PackedBox inside = box_within(screen_area_);
    for (std::size_t index = first; (index = sprites.next_near(near, index, end)) < end; ++index) {
        const Instance& quad = sprites.instances()[index];
        if (!source_.batcher.is_drawn(layer_of(sprites.keys()[index]))) continue;
        if (reaches_area(quad, exceeding_edges(inside, sprites.box(index)) == 0))
            hits_.emplace_back(source_.hit_of(kinds, index)).point = source_.list.position_of(quad);
    }
}

std::span<const Hit> Frame::pick_all(glm::dvec2 corner, glm::dvec2 opposite, const PickFilter& filter) const {
    State& state = *state_;
    state.selection.clear();
    if (!state.built || std::isnan(corner.x) || std::isnan(corner.y) || std::isnan(opposite.x) ||
        std::isnan(opposite.y))
        return {};
    const SpriteKinds kinds = *state.built;
    const glm::dvec2 first = glm::max(glm::floor(glm::min(corner, opposite)), 0.0);
    const glm::dvec2 last =
        glm::min(glm::floor(glm::max(corner, opposite)), glm::dvec2(state.list.camera.viewport - 1));
    if (first.x > last.x || first.y > last.y) return {};

    AreaPicker picker(state.pick_source, {first + 0.5, last + 0.5}, state.selection);
    for (const TilemapInView& map : state.tiles.tilemaps()) {
        if (state.pick_source.wants(filter, TilemapId{map.tilemap})) picker.add_tiles(map);
    }
    if (filter.objects) picker.add_sprites(kinds, kinds.declared, kinds.declared + kinds.objects);
    if (filter.sprites) picker.add_sprites(kinds, 0, kinds.declared);
    return state.selection;
}

}  // namespace laige
