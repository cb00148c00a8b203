#include "frame/picker.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "frame/draping.hpp"
#include "frame/map_gradient.hpp"
#include "internal/seams.hpp"

namespace laige {
namespace {

/// More quads than this at one pixel make a pick allocate.
constexpr std::size_t reserved_covers = 4096;

constexpr std::int64_t after_tilemaps = std::numeric_limits<std::int64_t>::max();

}  // namespace

Picker::Picker(PickSource& source) : source_(source), heights_(source.world.projection) {
    covers_.reserve(reserved_covers);
    source.chunks.reserve(reserved_covers);
}

double Picker::mapped_height(const ShapeRecord& shape, const Instance& quad, const FramePart& part,
                             const Placement& placement) const {
    const HeightMapRecord& map = world_.tables.height_maps[shape.height_map];
    const auto levels = world_.pack.height_levels(shape.height_map);
    const double scale = std::abs(quad.scale_y);
    const glm::dvec2 texel =
        glm::floor(glm::clamp(placement.texel_at(pixel_), glm::dvec2(0.5), glm::dvec2(part.size) - 0.5));
    const glm::ivec2 at = glm::dvec2(part.start) + texel;
    double level = levels[at.y * map.width + at.x];
    const bool is_scaled = std::abs(quad.scale_x) != 1 || scale != 1;
    if (quad.shape() == Shape::building && quad.rotation == 0 && (is_scaled || has_whole_axes(heights_.projection))) {
        const auto [across, down] = gradient_at(map, levels, at);
        const glm::dvec2 to_middle = placement.texel_at(glm::floor(pixel_) + 0.5) - texel - 0.5;
        level += across.value_or(0) * to_middle.x + down.value_or(0) * to_middle.y;
    }
    return (map.lowest + map.unit * level) * scale;
}

Picker::Cover* Picker::sample(const Instance& quad, const FramePart& part) {
    const FrameView frame = FrameView::of(world_.tables, part);
    const Placement placement = source_.placement_of(quad, frame);
    const glm::dvec2 texel = placement.texel_at(pixel_);
    if (!placement.holds(texel) || quad.tint.a == 0) return nullptr;
    const Coverage coverage = source_.coverage_at(quad, frame, texel);
    if (coverage == Coverage::clear) return nullptr;
    Cover& cover = covers_.emplace_back();
    cover.is_faint = quad.tint.a <= UINT8_MAX / 2;
    cover.hides = coverage == Coverage::opaque && !cover.is_faint && quad.blend() == Blend::alpha;
    const glm::dvec2 offset = pixel_ - placement.origin;
    cover.surface = heights_.surface_at(quad, frame, offset);
    const bool may_have_map = quad.shape() == Shape::block || quad.shape() == Shape::building;
    if (const ShapeRecord* shape = may_have_map ? world_.tables.shape_of(part.frame) : nullptr)
        cover.surface.height = quad.z + mapped_height(*shape, quad, part, placement);
    return &cover;
}

Picker::Cover* Picker::sample(Instance quad, int layer) {
    const FramePart part = source_.sprites.part_of(quad);
    if (quad.shape() == Shape::flat && world_.terrain.highest_rise() > 0) {
        Cover* nearest = nullptr;
        const auto sample_piece = [this, &nearest](const Instance& piece, const FramePart& on_facet) {
            if (!sample(piece, on_facet)) return;
            if (nearest) {
                const Cover last = covers_.back();
                covers_.pop_back();
                if (last.surface.height > covers_.back().surface.height) covers_.back() = last;
            }
            nearest = &covers_.back();
        };
        if (drape(source_.world, source_.view, quad, part, sample_piece)) return nearest;
    }
    Cover* cover = sample(quad, part);
    if (!cover || !source_.batcher.has_heights(layer)) return cover;
    if (const auto standing = source_.stances.stand(quad, layer)) {
        const FrameView frame = FrameView::of(world_.tables, *standing);
        cover->surface = heights_.surface_at(quad, frame, pixel_ - source_.placement_of(quad, frame).origin);
    }
    return cover;
}

void Picker::sample_sprites(SpriteKinds kinds, glm::dvec2 screen) {
    const std::size_t end = kinds.declared + kinds.objects;
    const SpriteList& sprites = source_.sprites;
    const PackedBox near = box_touching({screen, screen});
    for (std::size_t index = 0; (index = sprites.next_near(near, index, end)) < end; ++index) {
        Cover* cover = sample(sprites.instances()[index], layer_of(sprites.keys()[index]));
        if (!cover) continue;
        const Hit& hit = cover->hit = source_.hit_of(kinds, index);
        cover->layer = layer_of(hit.key);
        cover->section = sprites.states()[index].section();
        cover->order = {after_tilemaps, hit.key, after_tilemaps, kinds.rank_of(static_cast<std::uint32_t>(index))};
    }
}

/// Of the pixel on a pre-drawn cell. Of a stack of blocks, only the last has a top.
bool Picker::is_on_top(std::uint32_t tilemap, glm::ivec2 cell, double height) const {
    const CellSurface top = source_.world.terrain.surface(tilemap, cell);
    if (top.slope.is_level()) return height >= top.height;
    const Projection& projection = source_.view.projection;
    const glm::dvec2 within = projection.to_ground(pixel_, height) + glm::dvec2(source_.list.anchor - cell);
    // A height map is good to a texel.
    return height + 1.5 / projection.step() >= top.height_at(glm::clamp(within, 0.0, 1.0));
}

/// `point` is the pixel from the world's origin, before parallax.
void Picker::sample_chunk(const TilemapInView& map, glm::ivec2 chunk, MeshQuads quads, double radius,
                          glm::dvec2 point) {
    const std::int64_t rank = &map - source_.tiles.tilemaps().data();
    for (std::size_t index = 0; index < quads.instances.size(); ++index) {
        const Instance& quad = quads.instances[index];
        if (!source_.bounds_of(quad, radius).overlaps({point, point}) || !map.is_pickable(quad)) continue;
        Cover* cover = sample(map.placed(quad, source_.list.anchor), map.layer);
        if (!cover) continue;

        const QuadCell cell = quads.cells[index];
        const Hit& hit = cover->hit = source_.hit_of(map, chunk, cell);
        if (quad.shape() == Shape::block && is_on_top(map.tilemap, hit.cell, cover->surface.height))
            cover->surface.face = Face::top;
        const bool sorted = map.order.is_depth_sorted();
        const glm::ivec2 tie = hit.cell * map.order.tie_direction();
        cover->layer = map.layer;
        cover->section = sorted ? section_of(quad.shape(), world_.scene.depth) : map.order.section();
        cover->order = {sorted ? after_tilemaps : rank,  map.order.sort_key(hit.key), rank, tie.y, tie.x,
                        static_cast<std::int64_t>(index)};
    }
}

bool Picker::is_wanted(const Hit& hit, const PickFilter& filter) const {
    if (hit.kind == Hit::Kind::tile) return source_.wants(filter, hit.tilemap);
    return hit.kind == Hit::Kind::object ? filter.objects : filter.sprites;
}

const Picker::Cover* Picker::top_of_layer(int layer, const PickFilter& filter, bool with_faint_solids) const {
    double solid = -std::numeric_limits<double>::infinity();
    for (const Cover& cover : covers_) {
        if (cover.layer == layer && cover.hides && is_solid(cover.section) && source_.batcher.has_heights(layer))
            solid = std::max(solid, cover.surface.height);
    }
    // Water hides the ground from a pick, but not who wades in it.
    const auto stands = [](const Cover& cover) {
        return cover.section == Section::buildings || cover.section == Section::cards;
    };
    const Cover* top = nullptr;
    for (const Cover& cover : covers_) {
        if (cover.layer != layer || !is_wanted(cover.hit, filter) || cover.surface.height + height_bias < solid)
            continue;
        if (cover.is_faint && is_solid(cover.section) && !with_faint_solids) continue;
        if (top == nullptr || (stands(cover) != stands(*top) ? stands(cover) : top->rank() < cover.rank()))
            top = &cover;
    }
    return top;
}

const Picker::Cover* Picker::top_of_all(const PickFilter& filter, bool with_faint_solids) const {
    for (int above = max_layer + 1;;) {
        int layer = min_layer - 1;
        for (const Cover& cover : covers_) layer = cover.layer < above ? std::max(layer, cover.layer) : layer;
        if (layer < min_layer) return nullptr;
        const Cover* top = source_.batcher.is_drawn(layer) ? top_of_layer(layer, filter, with_faint_solids) : nullptr;
        if (top) return top;
        above = layer;
    }
}

std::optional<Hit> Picker::pick(SpriteKinds kinds, glm::dvec2 screen, const PickFilter& filter) {
    const Camera& camera = source_.list.camera;
    const bool inside = screen.x >= 0 && screen.y >= 0 && screen.x < camera.viewport.x && screen.y < camera.viewport.y;
    if (!inside) return std::nullopt;
    pixel_ = source_.pixel_at(screen);
    covers_.clear();
    if (heights_.projection.turn() != camera.turn) heights_.projection = source_.view.projection;
    sample_sprites(kinds, screen);
    for (const TilemapInView& map : source_.tiles.tilemaps()) {
        const glm::dvec2 point = pixel_ + source_.offset_of(map);
        source_.for_each_chunk(map, {pixel_, pixel_}, [&](glm::ivec2 chunk, MeshQuads quads, double radius) {
            sample_chunk(map, chunk, quads, radius, point);
        });
    }

    const Cover* top = top_of_all(filter, false);
    if (!top) top = top_of_all(filter, true);
    if (!top) return std::nullopt;
    Hit hit = top->hit;
    hit.face = top->surface.face;
    hit.point = {View(world_.projection, camera).screen_to_world(screen, top->surface.height), top->surface.height};
    return hit;
}

}  // namespace laige
