#include "light/gl/patch_maker.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>

#include <glm/matrix.hpp>

#include "frame/block_cover.hpp"
#include "frame/heights.hpp"
#include "gl/gpu_atlas.hpp"
#include "internal/pixels_of.hpp"

namespace laige {
namespace {

constexpr int strip_samples = SampleSheet::strip_samples;

/// From this width of a tile on screen, samples are twice as close. They are then as few pixels apart as at half of it.
constexpr double tile_width_for_close_samples = 112;

/// On tiles of fewer pixels, patches would have about as many samples as the tiles have pixels.
constexpr double least_patched_tile_area = 100;

/// A shape with more boxes than this is quicker to light by its texels.
constexpr std::size_t most_boxes = 12;

/// A face that is longer or higher than this many tiles gets samples only where it is in view.
constexpr double largest_whole_face = 8;

/// A length may exceed a whole number of intervals by this share of one, and not get another.
constexpr double interval_slack = 1.0 / 64;

int strips_for(int intervals) {
    return intervals / strip_samples + 1;
}

std::uint32_t texel_of_box(std::size_t index) {
    return static_cast<std::uint32_t>(index * sizeof(PatchedBox) / DataTexture::texel_size);
}

std::uint32_t start_of(glm::ivec2 place) {
    return static_cast<std::uint32_t>(place.x * strip_samples | place.y << 16);
}

}  // namespace

/// In tiles and steps from the anchor.
struct PatchMaker::Patch {
    StripKind kind = StripKind::top;
    glm::dvec3 origin{};
    glm::dvec3 across{};  ///< From one sample to the next in a row,
    glm::dvec3 down{};    ///< and in a column.
    glm::ivec2 last{};
    glm::ivec2 gradient{};
    int without = Facet::no_corner;

    /// The sample at which a strip ends. For half a top that is on the diagonal, past which the plane is not the
    /// ground.
    int end_of(int strip, int row) const {
        if (kind == StripKind::texels) return 0;
        if (without == Facet::no_corner) return strip_samples - 1;
        return (without == 1 || without == 2 ? row : last.y - row) - strip * strip_samples;
    }
};

PatchMaker::PatchMaker(const DrawList& list, double tiles_per_step, std::span<const FrameForm> forms,
                       SampleSheet& sheet, std::vector<PatchedBox>& boxes)
    : list_(list),
      tiles_per_step_(tiles_per_step),
      forms_(forms),
      sheet_(sheet),
      boxes_(boxes),
      tile_size_(list.projection.tile_size()),
      to_ground_(list.projection.to_ground({1, 0}), list.projection.to_ground({0, 1})),
      facing_(glm::mix(glm::dvec2(1), glm::dvec2(-1), glm::lessThan(list.projection.ray(), glm::dvec2(0)))),
      intervals_per_tile_((strip_samples - 1) *
                          (tile_size_.x * list.camera.zoom >= tile_width_for_close_samples ? 2 : 1)),
      has_tiny_tiles_(tile_size_.x * tile_size_.y * list.camera.zoom * list.camera.zoom / 2 < least_patched_tile_area),
      texel_samples_left_(0.5 * list.camera.viewport.x * list.camera.viewport.y) {
    // A filter draws a little beyond a picture.
    const double spare = 2 + 4 / list.camera.zoom;
    view_ = {list.view_origin() - spare,
             list.view_origin() + glm::dvec2(list.camera.viewport) / list.camera.zoom + spare};
}

glm::dvec2 PatchMaker::pixels(glm::dvec3 point) const {
    return pixels_of(list_.projection, point);
}

/// At least 1.
int PatchMaker::intervals_over(double tiles) const {
    const double over = std::min<double>(tiles * intervals_per_tile_ - interval_slack, INT16_MAX);
    return over > 0 ? static_cast<int>(over) + 1 : 1;
}

void PatchMaker::write(const Patch& patch, glm::ivec2 place) {
    const double tiles =
        patch.kind == StripKind::card ? patch.across.z * tiles_per_step_ : patch.across.x + patch.across.y;
    const auto spacing = static_cast<int>(tiles * SampleSheet::spacing_units);
    const bool starts_late = patch.without == 0 || patch.without == 2;
    const bool is_of_texels = patch.kind == StripKind::texels;
    const auto of_face =
        static_cast<std::uint32_t>((spacing & 0x1FFF) | (patch.gradient.x & 31) << 13 | (patch.gradient.y & 31) << 18) |
        (starts_late ? 1U << 28 : 0);
    const std::uint32_t bits = (is_of_texels ? texel_of_box(boxes_.size()) : of_face) | index_of(patch.kind) << 29;
    const glm::vec3 down = patch.down;
    for (int strip = 0; strip < strips_for(patch.last.x); ++strip) {
        const glm::vec3 start = patch.origin + patch.across * static_cast<double>(strip * strip_samples);
        SampleSheet::Strip* column = sheet_.strip_at({place.x + strip, place.y});
        for (int row = 0; row <= patch.last.y; ++row)
            column[row] = {start + down * static_cast<float>(row), bits | (patch.end_of(strip, row) & 31U) << 23};
    }
}

PatchMaker::Entry PatchMaker::add(const Patch& patch, const glm::dmat2& to_patch, glm::dvec2 at_position) {
    const std::optional<glm::ivec2> place = sheet_.take({strips_for(patch.last.x), patch.last.y + 1});
    if (!place) return std::nullopt;
    write(patch, *place);
    return PatchEntry{to_patch, at_position, start_of(*place), patch.last};
}

PatchMaker::Entry PatchMaker::add(const Patch& patch, glm::dvec3 position) {
    const glm::dmat2 to_pixels(pixels(patch.across), pixels(patch.down));
    // A slope may be seen edge on.
    const glm::dmat2 to_patch = std::abs(glm::determinant(to_pixels)) > 1e-9 ? glm::inverse(to_pixels) : glm::dmat2(0);
    return add(patch, to_patch, to_patch * pixels(position - patch.origin));
}

/// The ground that a box of pixels covers on one level.
Area PatchMaker::area_under(const PixelBox& box, double z) const {
    const glm::dvec2 middle = list_.projection.to_ground((box.min + box.max) / 2.0, z);
    const glm::dvec2 half = (box.max - box.min) / 2.0;
    const glm::dvec2 reach = glm::abs(to_ground_[0]) * half.x + glm::abs(to_ground_[1]) * half.y;
    return {middle - reach, middle + reach};
}

/// Cuts a large area of a level down to what the view has of it.
Area PatchMaker::in_view(const Area& area, double z) const {
    if (std::max(area.high.x - area.low.x, area.high.y - area.low.y) <= largest_whole_face) return area;
    const Area seen = area_under(view_, z);
    return {glm::max(area.low, seen.low), glm::min(area.high, seen.high)};
}

/// The plane through the position, over an area. Its samples are on a lattice that is fixed in the world, so that all
/// that lies on one piece of ground has the same light.
PatchMaker::Entry PatchMaker::plane(glm::dvec3 position, glm::ivec2 gradient, const Area& area, int without) {
    const double spacing = 1 / intervals_per_tile_;
    const glm::dvec2 low = glm::floor(area.low * intervals_per_tile_ + interval_slack) * spacing;
    return add({StripKind::top,
                {low, position.z + glm::dot(glm::dvec2(gradient), low - glm::dvec2(position))},
                glm::dvec3(1, 0, gradient.x) * spacing,
                glm::dvec3(0, 1, gradient.y) * spacing,
                {intervals_over(area.high.x - low.x), intervals_over(area.high.y - low.y)},
                gradient,
                without},
               position);
}

/// It runs by `length` tiles from `origin`, and goes down by `depth` steps.
PatchMaker::Patch PatchMaker::wall_patch(bool along_x, glm::dvec3 origin, double length, double depth,
                                         int strips) const {
    Patch patch{along_x ? StripKind::along_x : StripKind::along_y, origin};
    patch.last = {strips * strip_samples - 1, intervals_over(depth * tiles_per_step_)};
    patch.across[along_x ? 0 : 1] = length / patch.last.x;
    patch.down.z = -depth / patch.last.y;
    return patch;
}

/// False if there is no room. A wall that the box lacks takes the light of the top's edge above it.
bool PatchMaker::add_box(const SolidBox& box, glm::dvec3 position, glm::bvec2 has_walls) {
    const glm::dvec2 size = glm::max(box.high - box.low, 1e-4F);
    const double depth = std::max(box.high.z - box.low.z, 1e-4F);
    const glm::dvec2 far_corner =
        glm::mix(glm::dvec2(box.low), glm::dvec2(box.high), glm::lessThan(facing_, glm::dvec2(0)));
    const glm::dvec3 origin = position + glm::dvec3(far_corner, box.high.z);
    const glm::dvec2 way = size * facing_;
    const int strips = strips_for(intervals_over(std::max(size.x, size.y)));
    Patch along_x = wall_patch(true, origin + glm::dvec3(0, way.y, 0), way.x, depth, strips);
    Patch along_y = wall_patch(false, origin + glm::dvec3(way.x, 0, 0), way.y, depth, strips);
    if (!has_walls.x) along_x = {StripKind::top, along_x.origin, along_x.across, {}, along_x.last};
    if (!has_walls.y) along_y = {StripKind::top_along_y, along_y.origin, along_y.across, {}, along_y.last};
    const int top_rows = intervals_over(size.y);
    Patch top{StripKind::top, origin, along_x.across, {0, way.y / top_rows, 0}, {along_x.last.x, top_rows}};

    const std::optional<glm::ivec2> place = sheet_.take({strips, top_rows + 2 * along_x.last.y + 3});
    if (!place) return false;
    for (glm::ivec2 next = *place; const Patch* face : {&top, &along_x, &along_y}) {
        write(*face, next);
        next.y += face->last.y + 1;
    }
    boxes_.push_back({far_corner, size, box.high.z, static_cast<float>(depth), start_of(*place),
                      static_cast<std::uint32_t>((strips - 1) | top_rows << 8 | along_x.last.y << 20)});
    return true;
}

PatchEntry PatchMaker::entry_of_last_boxes(std::size_t count) const {
    return {to_ground_, {}, texel_of_box(boxes_.size() - count), {-static_cast<int>(count), 0}};
}

PatchMaker::Entry PatchMaker::top(const Instance& quad, glm::dvec3 position) {
    const glm::dvec2 size(quad.scale_x, quad.scale_y);
    const Tilt tilt = quad.rotation == 0 ? Tilt() : quad.tilt();
    const glm::dvec2 x = pixels({size.x, 0, tilt.rise.x}) / 2.0;
    const glm::dvec2 y = pixels({0, size.y, tilt.rise.y}) / 2.0;
    const glm::dvec2 middle = pixels(position) + x + y;
    const glm::dvec2 reach = glm::abs(x) + glm::abs(y);
    if (!view_.overlaps({middle - reach, middle + reach})) return PatchEntry();
    const glm::dvec2 corner = position;
    const Area area{corner + glm::min(size, 0.0), corner + glm::max(size, 0.0)};
    return plane(position, tilt.rise, tilt.rise == glm::ivec2(0) ? in_view(area, position.z) : area, tilt.without);
}

PatchMaker::Entry PatchMaker::wall(const Instance& quad, glm::dvec3 position) {
    const bool along_x = quad.shape() == Shape::left_wall;
    const glm::dvec2 axis = along_x ? list_.projection.axis_x() : list_.projection.axis_y();
    const double length = rightward(axis) * double{quad.scale_x};
    const glm::ivec2 rise = quad.tilt().rise;
    const double step = list_.projection.step();
    const glm::dvec2 start = pixels(position);
    const PixelBox edge{glm::min(start, start + axis * length), glm::max(start, start + axis * length)};
    double highest = std::max(rise.x, 0);
    double lowest = std::min(rise.y, 0) - double{quad.scale_y};
    if ((highest - lowest) * tiles_per_step_ > largest_whole_face) {
        // Whole tiles of height keep the samples where they are.
        const auto whole_tiles = [&](double pixels) { return std::floor(pixels / tile_size_.y) / tiles_per_step_; };
        highest = -whole_tiles(std::max(view_.min.y - edge.max.y, -highest * step));
        lowest = whole_tiles(std::max(edge.min.y - view_.max.y, lowest * step));
    }
    if (!view_.overlaps({edge.min - glm::dvec2(0, highest * step), edge.max - glm::dvec2(0, lowest * step)}) ||
        lowest >= highest)
        return PatchEntry();
    const int strips = strips_for(intervals_over(std::abs(length)));
    return add(wall_patch(along_x, position + glm::dvec3(0, 0, highest), length, highest - lowest, strips), position);
}

PatchMaker::Entry PatchMaker::flat(const FrameView& frame, glm::dvec3 position, const Placement& placement) {
    const Stance stance = frame.stance;
    if (stance.draped) {
        const glm::dvec2 cell = glm::floor(glm::dvec2(position)) + glm::dvec2(stance.cell);
        return plane(position, stance.gradient, {cell, cell + 1.0}, stance.without);
    }
    const glm::dvec2 middle = list_.projection.to_ground(placement.pixel_of(placement.size / 2.0), position.z);
    const glm::dvec2 reach = glm::abs(to_ground_ * placement.across) * (placement.size.x / 2) +
                             glm::abs(to_ground_ * placement.down) * (placement.size.y / 2);
    return plane(position, stance.gradient, in_view({middle - reach, middle + reach}, position.z));
}

PatchMaker::Entry PatchMaker::decal(const Instance& quad, glm::dvec3 position, const PixelBox& box) {
    // A picture that meets its neighbours' and is hardly larger than a cell is of its own cell alone.
    const glm::dvec2 reach = glm::max(pixels(position) - box.min, box.max - pixels(position)) / tile_size_;
    if (quad.has(Instance::sharp_outline) && reach.x < 0.6 && reach.y < 0.75)
        return plane(position, {}, grown({position, position}, 0.5));
    return plane(position, {}, in_view(area_under(box, position.z), position.z));
}

PatchMaker::Entry PatchMaker::card(glm::dvec3 position, const PixelBox& box) {
    const Patch patch{StripKind::card,
                      position + glm::dvec3(0, 0, card_foot / tiles_per_step_),
                      {0, 0, 1 / (intervals_per_tile_ * tiles_per_step_)},
                      {},
                      {intervals_over((pixels(position).y - box.min.y) / tile_size_.y - card_foot), 0}};
    return add(patch, {0, 0, -intervals_per_tile_ / tile_size_.y, 0}, {-card_foot * intervals_per_tile_, 0});
}

PatchMaker::Entry PatchMaker::block(const Instance& quad, glm::dvec3 position, const PixelBox& box) {
    const double front = pixels(position).y + tile_size_.y / 2;
    const int walls = walls_of(quad);
    const bool lies_below_cell = box.min.y > front - tile_size_.y + 1;
    if (walls == 0 && lies_below_cell) return plane(position, {}, area_under(box, position.z));
    if (walls == 0 || box.max.y <= front)
        return decal(quad, position, {box.min, {box.max.x, std::min(box.max.y, front)}});
    const SolidBox solid{{-0.5, -0.5, (front - box.max.y) / list_.projection.step()}, {0.5, 0.5, 0}};
    if (!add_box(solid, position, {(walls & 1) != 0, (walls & 2) != 0})) return std::nullopt;
    return entry_of_last_boxes(1);
}

PatchMaker::Entry PatchMaker::building(const Instance& quad, std::uint32_t frame, glm::dvec3 position) {
    const glm::vec2 scale(quad.scale_x, quad.scale_y);
    const PictureBoxes boxes(*list_.tables, frame, scale, list_.projection);
    const FrameRecord& record = list_.tables->frames[frame];
    const bool has_footprint = record.footprint.x > 0;
    for (std::size_t index = 0; index < boxes.size(); ++index) {
        SolidBox box = boxes[index];
        if (has_footprint) box.high.z = static_cast<float>(roof_of(record, scale, list_.projection.at_turn(0)));
        if (!add_box(box, position)) return std::nullopt;
    }
    return entry_of_last_boxes(boxes.size());
}

/// Each texel of plane faces has its own sample, since the next may be of a face that a neighbour hides. Those of a
/// curved map are two pixels apart.
PatchMaker::Entry PatchMaker::texels(const Instance& quad, const FramePart& part, glm::dvec3 position,
                                     const Placement& placement) {
    const bool is_faceted = forms_[part.frame].is_faceted;
    const double texel_pixels = std::max(std::abs(quad.scale_x), std::abs(quad.scale_y)) * list_.camera.zoom;
    const int stride = is_faceted ? 1 : static_cast<int>(std::min(std::ceil(2 / texel_pixels), 64.0));
    // Samples keep to their texels as the view moves over a large picture.
    const glm::dvec2 middle = placement.texel_at((view_.min + view_.max) / 2.0);
    const glm::dmat2 to_texels = glm::inverse(glm::dmat2(placement.across, placement.down));
    const glm::dvec2 half = (view_.max - view_.min) / 2.0;
    const glm::dvec2 reach = glm::abs(to_texels[0]) * half.x + glm::abs(to_texels[1]) * half.y;
    const glm::ivec2 most = (glm::ivec2(placement.size) - 1) / stride;
    const auto sample_at = [&](glm::dvec2 texel) {
        return glm::ivec2(glm::clamp(texel / static_cast<double>(stride), glm::dvec2(0), glm::dvec2(most)));
    };
    const glm::ivec2 first = sample_at(middle - reach);
    const glm::ivec2 last = sample_at(middle + reach + static_cast<double>(stride)) - first;
    const glm::ivec2 size(strips_for(last.x), last.y + 1);
    texel_samples_left_ -= size.x * strip_samples * size.y;
    const std::optional<glm::ivec2> place = texel_samples_left_ >= 0 ? sheet_.take(size) : std::nullopt;
    if (!place) return std::nullopt;

    const glm::dvec2 first_pixel = placement.pixel_of(glm::dvec2(first * stride) + 0.5);
    const Patch patch{StripKind::texels,
                      {list_.projection.to_ground(first_pixel, position.z + height_bias), position.z + height_bias},
                      {to_ground_ * placement.across * static_cast<double>(stride), 0},
                      {to_ground_ * placement.down * static_cast<double>(stride), 0},
                      last};
    write(patch, *place);
    const std::size_t map = (part.frame * sizeof(GpuFrame) + offsetof(GpuFrame, height_map)) / sizeof(std::uint32_t);
    boxes_.push_back(std::bit_cast<PatchedBox>(
        PatchedMap{glm::dvec2(patch.across),
                   {quad.scale_x, quad.scale_y},
                   static_cast<std::uint32_t>(map),
                   static_cast<std::uint32_t>(2 * stride + (is_faceted ? 1 : 0)),
                   glm::ivec2(part.start) + (first - *place * glm::ivec2(strip_samples, 1)) * stride}));
    made_texel_patch_ = true;
    return PatchEntry{glm::mat2(1.0F / static_cast<float>(stride)), -first, start_of(*place), {last.x, ~last.y}};
}

PatchMaker::Entry PatchMaker::entry_of(const Instance& quad, const Batch& batch) {
    const glm::dvec2 from = quad.has(Instance::absolute) ? list_.anchor : glm::ivec2(0);
    const glm::dvec3 position(quad.x - from.x, quad.y - from.y, quad.z);
    if (is_face(quad.shape())) {
        if (has_tiny_tiles_) return std::nullopt;
        return quad.shape() == Shape::top ? top(quad, position) : wall(quad, position);
    }

    const PackTables& tables = *list_.tables;
    const std::size_t baked = tables.frames.size();
    const FramePart part = quad.frame() < baked ? FramePart{{}, {}, quad.frame()} : list_.parts[quad.frame() - baked];
    const FrameForm form = forms_[part.frame];
    if (quad.shape() == Shape::decal && form.is_backdrop) return add({StripKind::sky}, glm::dmat2(0), {});
    if (has_tiny_tiles_) return std::nullopt;

    const FrameView view = list_.frame_of(quad);
    const Placement placement = place(list_.projection, list_.anchor, quad, view);
    const PixelBox box = placement.box();
    if (batch.material == none<MaterialId> && !view_.overlaps(box)) return PatchEntry();
    if (quad.shape() == Shape::card) return form.is_floor ? decal(quad, position, box) : card(position, box);
    if (quad.shape() == Shape::flat) return flat(view, position, placement);
    if (quad.shape() == Shape::decal) return decal(quad, position, box);

    const ShapeRecord* shape = tables.shape_of(part.frame);
    const bool is_block = quad.shape() == Shape::block;
    if (shape && (is_block || !form.is_faceted || shape->boxes.count == 0 || shape->boxes.count > most_boxes))
        return batch.height_maps ? texels(quad, part, position, placement) : std::nullopt;
    return is_block ? block(quad, position, box) : building(quad, part.frame, position);
}

}  // namespace laige
