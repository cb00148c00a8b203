#include "light/gl/patches.hpp"

#include <algorithm>
#include <cmath>

#include <glm/matrix.hpp>

#include "frame/geometry.hpp"
#include "frame/heights.hpp"
#include "gl/light_pass.hpp"
#include "internal/pixels_of.hpp"
#include "light/gl/art_table.hpp"

namespace laige {
namespace {

constexpr double intervals = Patches::strip_samples - 1;
constexpr std::size_t most_rows = std::size_t{Patches::column_rows} * Patches::most_columns;

/// From this width of a tile on screen, a tile has two strips. Samples are then as few pixels apart as at half of it.
constexpr double tile_width_for_two_strips = 112;

/// A shape with more is quicker to light pixel by pixel.
constexpr std::size_t most_boxes = 12;

/// What is that little over a whole number of strips or rows gets no more.
constexpr double slack = 1.0 / 64;

/// At least 1.
int count_for(double length) {
    const double over = std::min(length - slack, double{most_rows});
    return over > 0 ? static_cast<int>(over) + 1 : 1;
}

/// In tiles and steps from the anchor.
struct Patch {
    RowKind kind = RowKind::top;
    glm::dvec3 origin{};
    glm::dvec3 across{};  ///< One strip.
    glm::dvec3 down{};    ///< From one row to the next.
    int strips = 1;
    int last_row = 0;
    glm::ivec2 gradient{};
    int without = Facet::no_corner;

    /// The sample of a row at which it ends. For half a top that is on the diagonal, past which the plane is not the
    /// ground.
    int end_of(int strip, int row) const {
        constexpr int last = Patches::strip_samples - 1;
        if (without == Facet::no_corner) return last;
        return (without == 1 || without == 2 ? row : last_row - row) - strip * last;
    }
};

}  // namespace

/// Gives the quads of one list their entries.
class Patches::Maker {
public:
    Maker(Patches& patches, const DrawList& list, const FrameLights& light, const std::vector<bool>& faceted)
        : patches_(patches), list_(list), faceted_(faceted), tiles_per_step_(light.tiles_per_step) {
        // A filter draws a little beyond a picture.
        const double spare = 2 + 4 / list.camera.zoom;
        view_ = {list.view_origin() - spare,
                 list.view_origin() + glm::dvec2(list.camera.viewport) / list.camera.zoom + spare};
    }

    /// False if some quad can have none, or there is no room.
    bool add(const Batch& batch) {
        const std::span<const Instance> all = batch.resident ? list_.resident.instances : list_.instances;
        const std::size_t first = patches_.entries_.size();
        failed_ = false;
        has_material_ = batch.material != none<MaterialId>;
        for (const Slice& slice : list_.slices_of(batch)) {
            // Each slice starts a page.
            const std::size_t taken = patches_.entries_.size() - first;
            patches_.entries_.resize(patches_.entries_.size() + (0 - taken) % ResidentInstances::page_size);
            for (const Instance& quad : all.subspan(slice.first, slice.count)) {
                patches_.entries_.push_back(entry_of(quad));
                if (failed_) return false;
            }
        }
        return true;
    }

private:
    glm::dvec2 pixels(glm::dvec3 point) const { return pixels_of(list_.projection, point); }

    /// Gives where its rows start.
    std::uint32_t add_rows(const Patch& patch) {
        std::vector<Row>& rows = patches_.rows_;
        const std::size_t first = rows.size();
        failed_ = failed_ || first + static_cast<std::size_t>(patch.strips) * (patch.last_row + 1) >= most_rows ||
                  patch.last_row > INT16_MAX || patch.strips > UINT8_MAX;
        if (failed_) return 0;
        const double length = patch.kind == RowKind::card ? 1 / strips_per_tile_ : patch.across.x + patch.across.y;
        const auto spacing = static_cast<int>(length * (spacing_units / intervals));
        const bool starts_late = patch.without == 0 || patch.without == 2;
        const auto bits = static_cast<std::uint32_t>((spacing & 0x1FFF) | (patch.gradient.x & 31) << 13 |
                                                     (patch.gradient.y & 31) << 18) |
                          (starts_late ? 1U << 28 : 0) | index_of(patch.kind) << 29;
        const glm::vec3 down = patch.down;
        for (int strip = 0; strip < patch.strips; ++strip) {
            const glm::vec3 start = patch.origin + patch.across * static_cast<double>(strip);
            for (int row = 0; row <= patch.last_row; ++row)
                rows.push_back({start + down * static_cast<float>(row), bits | (patch.end_of(strip, row) & 31U) << 23});
        }
        return static_cast<std::uint32_t>(first % column_rows | first / column_rows << 16);
    }

    Entry entry_for(const Patch& patch, glm::dvec3 position) {
        const glm::dmat2 to_pixels(pixels(patch.across), pixels(patch.down));
        // A slope may be seen edge on.
        const glm::dmat2 to_patch =
            std::abs(glm::determinant(to_pixels)) > 1e-9 ? glm::inverse(to_pixels) : glm::dmat2(0);
        return {to_patch, to_patch * pixels(position - patch.origin), add_rows(patch), {patch.strips, patch.last_row}};
    }

    /// The plane through the position, over an area. Its samples are on a lattice that is fixed in the world, so that
    /// all that lies on one piece of ground has the same light.
    Entry plane(glm::dvec3 position, glm::ivec2 gradient, const Area& area, int without = Facet::no_corner) {
        const double per_tile = intervals * strips_per_tile_;
        const glm::dvec2 low = glm::floor(area.low * per_tile + slack) / per_tile;
        const glm::dvec2 size = (area.high - low) * strips_per_tile_;
        return entry_for({RowKind::top,
                          {low, position.z + glm::dot(glm::dvec2(gradient), low - glm::dvec2(position))},
                          glm::dvec3(1, 0, gradient.x) / strips_per_tile_,
                          glm::dvec3(0, 1, gradient.y) / per_tile,
                          count_for(size.x),
                          count_for(size.y * intervals),
                          gradient,
                          without},
                         position);
    }

    /// It runs by `length` tiles from `origin`, and goes down by `depth` steps.
    Patch wall(bool along_x, glm::dvec3 origin, double length, double depth) const {
        Patch patch{along_x ? RowKind::along_x : RowKind::along_y, origin};
        patch.strips = count_for(std::abs(length) * strips_per_tile_);
        patch.last_row = count_for(depth * tiles_per_step_ * strips_per_tile_ * intervals);
        patch.across[along_x ? 0 : 1] = length / patch.strips;
        patch.down.z = -depth / patch.last_row;
        return patch;
    }

    Entry wall(const Instance& quad, glm::dvec3 position) {
        const bool along_x = quad.shape() == Shape::left_wall;
        const glm::dvec2 axis = along_x ? list_.projection.axis_x() : list_.projection.axis_y();
        const glm::ivec2 rise = quad.tilt().rise;
        const double above = std::max(rise.x, 0);
        const double depth = above + quad.scale_y + std::max(-rise.y, 0);
        const glm::dvec3 origin = position + glm::dvec3(0, 0, above);
        const glm::dvec2 start = pixels(origin);
        const double length = rightward(axis) * double{quad.scale_x};
        const glm::dvec2 end = start + axis * length;
        if (!view_.overlaps(
                {glm::min(start, end), glm::max(start, end) + glm::dvec2(0, depth * list_.projection.step())}))
            return {};
        return entry_for(wall(along_x, origin, length, depth), position);
    }

    /// The ground that a box of pixels covers, on the level of the position.
    Area area_under(const PixelBox& box, double z) const {
        const glm::dvec2 middle = list_.projection.to_ground((box.min + box.max) / 2.0, z);
        const glm::dvec2 half = (box.max - box.min) / 2.0;
        const glm::dvec2 reach = glm::abs(to_ground_[0]) * half.x + glm::abs(to_ground_[1]) * half.y;
        return {middle - reach, middle + reach};
    }

    /// Cuts a large area of a level down to what the view has of it.
    Area in_view(const Area& area, double z) const {
        if (std::max(area.high.x - area.low.x, area.high.y - area.low.y) <= 4) return area;
        const Area seen = area_under(view_, z);
        return {glm::max(area.low, seen.low), glm::min(area.high, seen.high)};
    }

    Entry top(const Instance& quad, glm::dvec3 position) {
        const glm::dvec2 size(quad.scale_x, quad.scale_y);
        const Tilt tilt = quad.rotation == 0 ? Tilt() : quad.tilt();
        const glm::ivec2 rise = tilt.rise;
        const glm::dvec2 x = pixels({size.x, 0, rise.x}) / 2.0;
        const glm::dvec2 y = pixels({0, size.y, rise.y}) / 2.0;
        const glm::dvec2 middle = pixels(position) + x + y;
        const glm::dvec2 reach = glm::abs(x) + glm::abs(y);
        if (!view_.overlaps({middle - reach, middle + reach})) return {};
        const glm::dvec2 corner = position;
        const Area area{corner + glm::min(size, 0.0), corner + glm::max(size, 0.0)};
        return plane(position, rise, rise == glm::ivec2(0) ? in_view(area, position.z) : area, tilt.without);
    }

    Entry flat(const FrameView& frame, glm::dvec3 position, const Placement& placement) {
        const glm::ivec2 gradient = frame.stance.gradient;
        if (frame.stance.draped) {
            const glm::dvec2 cell = glm::floor(glm::dvec2(position)) + glm::dvec2(frame.stance.cell);
            return plane(position, gradient, {cell, cell + 1.0}, frame.stance.without);
        }
        const glm::dvec2 middle = list_.projection.to_ground(placement.pixel_of(placement.size / 2.0), position.z);
        const glm::dvec2 reach = glm::abs(to_ground_ * placement.across) * (placement.size.x / 2) +
                                 glm::abs(to_ground_ * placement.down) * (placement.size.y / 2);
        return plane(position, gradient, in_view({middle - reach, middle + reach}, position.z));
    }

    Entry decal(const Instance& quad, glm::dvec3 position, const PixelBox& box) {
        // A picture that meets its neighbours' and is no larger than they is of its own cell alone.
        const glm::dvec2 reach = glm::max(pixels(position) - box.min, box.max - pixels(position));
        const bool is_one_cell =
            quad.has(Instance::sharp_outline) && reach.x < 0.6 * tile_size_.x && reach.y < 0.75 * tile_size_.y;
        return plane(position, {},
                     is_one_cell ? grown({position, position}, 0.5) : in_view(area_under(box, position.z), position.z));
    }

    Entry card(glm::dvec3 position, const PixelBox& box) {
        const double step = list_.projection.step();
        const double foot = 1.0 / feet_per_tile;
        const double tiles = (pixels(position).y - box.min.y) / step * tiles_per_step_ - foot;
        Patch patch{RowKind::card,
                    position + glm::dvec3(0, 0, foot / tiles_per_step_),
                    {},
                    {},
                    count_for(tiles * strips_per_tile_)};
        patch.across.z = 1 / (strips_per_tile_ * tiles_per_step_);
        return {{0, 0, -strips_per_tile_ * tiles_per_step_ / step, 0},
                {-foot * strips_per_tile_, 0},
                add_rows(patch),
                {patch.strips, 0}};
    }

    void add_box(const SolidBox& box, glm::dvec3 position) {
        const glm::dvec2 size = glm::max(box.high - box.low, 1e-4F);
        const double depth = std::max(box.high.z - box.low.z, 1e-4F);
        const glm::dvec2 far_corner =
            glm::mix(glm::dvec2(box.low), glm::dvec2(box.high), glm::lessThan(facing_, glm::dvec2(0)));
        const glm::dvec3 origin = position + glm::dvec3(far_corner, box.high.z);
        const glm::dvec2 way = size * facing_;
        const Patch along_x = wall(true, origin + glm::dvec3(0, way.y, 0), way.x, depth);
        const Patch along_y = wall(false, origin + glm::dvec3(way.x, 0, 0), way.y, depth);
        const std::uint32_t start = add_rows({RowKind::top, origin, along_x.across, along_y.across / intervals,
                                              along_x.strips, along_y.strips * (strip_samples - 1)});
        add_rows(along_x);
        add_rows(along_y);
        patches_.boxes_.push_back({far_corner,
                                   size,
                                   box.high.z,
                                   static_cast<float>(depth),
                                   start,
                                   {along_x.strips, along_y.strips},
                                   static_cast<std::uint16_t>(along_x.last_row)});
    }

    /// For the last boxes that were added.
    Entry entry_of_boxes(std::size_t count) const {
        const std::size_t first = (patches_.boxes_.size() - count) * (sizeof(Box) / sizeof(Row));
        return {to_ground_, {}, static_cast<std::uint32_t>(first), {-static_cast<int>(count), 0}};
    }

    Entry block(glm::dvec3 position, const PixelBox& box) {
        const double depth = (box.max.y - pixels(position).y - tile_size_.y / 2) / list_.projection.step();
        add_box({{-0.5, -0.5, -depth}, {0.5, 0.5, 0}}, position);
        return entry_of_boxes(1);
    }

    Entry building(const Instance& quad, std::uint32_t frame, glm::dvec3 position) {
        const glm::vec2 scale(quad.scale_x, quad.scale_y);
        const PictureBoxes boxes(*list_.tables, frame, scale, list_.projection);
        const FrameRecord& record = list_.tables->frames[frame];
        failed_ = failed_ || (record.footprint.x == 0 && !faceted_[frame]) || boxes.size() > most_boxes;
        if (failed_) return {};
        for (std::size_t index = 0; index < boxes.size(); ++index) {
            SolidBox box = boxes[index];
            if (record.footprint.x > 0)
                box.high.z = static_cast<float>(roof_of(record, scale, list_.projection.at_turn(0)));
            add_box(box, position);
        }
        return entry_of_boxes(boxes.size());
    }

    Entry picture(const Instance& quad, glm::dvec3 position) {
        const PackTables& tables = *list_.tables;
        const FrameView frame = list_.frame_of(quad);
        const Placement placement = place(list_.projection, list_.anchor, quad, frame);
        const PixelBox box = placement.box();
        // A material may draw beyond the picture.
        if (!has_material_ && !view_.overlaps(box)) return {};
        const std::uint32_t baked =
            quad.frame() < tables.frames.size() ? quad.frame() : list_.parts[quad.frame() - tables.frames.size()].frame;
        switch (quad.shape()) {
            case Shape::card:
                return card(position, box);
            case Shape::flat:
                return flat(frame, position, placement);
            case Shape::building:
                return building(quad, baked, position);
            case Shape::block:
                failed_ = failed_ || tables.shape_of(baked) != nullptr;
                return art_table::has_walls(tables.frames[baked]) ? block(position, box) : decal(quad, position, box);
            default:
                return art_table::is_backdrop(tables, baked) ? Entry{.start = add_rows({RowKind::sky})}
                                                             : decal(quad, position, box);
        }
    }

    Entry entry_of(const Instance& quad) {
        const glm::dvec2 from = quad.has(Instance::absolute) ? list_.anchor : glm::ivec2(0);
        const glm::dvec3 position(quad.x - from.x, quad.y - from.y, quad.z);
        if (quad.shape() == Shape::top) return top(quad, position);
        return is_face(quad.shape()) ? wall(quad, position) : picture(quad, position);
    }

    Patches& patches_;
    const DrawList& list_;
    const std::vector<bool>& faceted_;
    double tiles_per_step_;
    PixelBox view_;
    glm::dvec2 tile_size_ = list_.projection.tile_size();
    double strips_per_tile_ = tile_size_.x * list_.camera.zoom >= tile_width_for_two_strips ? 2 : 1;
    glm::dmat2 to_ground_{list_.projection.to_ground({1, 0}), list_.projection.to_ground({0, 1})};
    /// For each axis, 1 or -1: the way to the camera.
    glm::dvec2 facing_ = glm::mix(glm::dvec2(1), glm::dvec2(-1), glm::lessThan(list_.projection.ray(), glm::dvec2(0)));
    bool failed_ = false;
    bool has_material_ = false;
};

void Patches::build(const DrawList& list, const FrameLights& light, const std::vector<bool>& faceted, bool wanted) {
    batches_.assign(list.batches.size(), {});
    boxes_.clear();
    entries_.clear();
    rows_.clear();
    if (!wanted) return;
    Maker maker(*this, list, light, faceted);
    for (std::size_t index = 0; index < batches_.size(); ++index) {
        if (!takes_light(list.batches[index])) continue;
        const std::array before{boxes_.size(), entries_.size(), rows_.size()};
        if (maker.add(list.batches[index])) {
            batches_[index] = {true, boxes_.size() > before[0], static_cast<std::uint32_t>(before[1])};
        } else {
            boxes_.resize(before[0]);
            entries_.resize(before[1]);
            rows_.resize(before[2]);
        }
    }
    const glm::ivec2 size = samples();
    if (!rows_.empty())
        rows_.resize(static_cast<std::size_t>(size.x / strip_samples - 1) * column_rows + size.y, rows_.back());
}

glm::ivec2 Patches::samples() const {
    const auto rows = static_cast<int>(rows_.size());
    return {(std::max(rows - 2, 0) / column_rows + 1) * strip_samples, std::min(rows, column_rows + 1)};
}

}  // namespace laige
