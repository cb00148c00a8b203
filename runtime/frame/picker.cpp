#include "frame/picker.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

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

Picker::Cover* Picker::sample(const Instance& quad) {
    const FrameView frame = source_.list.frame_of(quad);
    const Placement placement = source_.placement_of(quad, frame);
    const glm::dvec2 texel = placement.texel_at(pixel_);
    const bool inside = texel.x >= 0 && texel.y >= 0 && texel.x < placement.size.x && texel.y < placement.size.y;
    if (!inside || quad.tint.a == 0) return nullptr;
    const Coverage coverage = source_.coverage_of(frame, glm::ivec2(texel) % glm::ivec2(frame.size));
    if (coverage == Coverage::clear) return nullptr;
    Cover& cover = covers_.emplace_back();
    cover.hides = coverage == Coverage::opaque && quad.tint.a >= opaque_alpha && quad.blend() == Blend::alpha;
    cover.surface = heights_.surface_at(quad, frame, pixel_ - placement.origin);
    return &cover;
}

void Picker::sample_sprites(SpriteKinds kinds, glm::dvec2 screen) {
    const std::size_t end = kinds.declared + kinds.objects;
    const SpriteList& sprites = source_.sprites;
    const PackedBox near = box_touching({screen, screen});
    for (std::size_t index = 0; (index = sprites.next_near(near, index, end)) < end; ++index) {
        Cover* cover = sample(sprites.instances()[index]);
        if (!cover) continue;
        const Hit& hit = cover->hit = source_.hit_of(kinds, index);
        cover->layer = layer_of(hit.key);
        cover->section = sprites.states()[index].section();
        cover->order = {after_tilemaps, hit.key, after_tilemaps, kinds.rank_of(static_cast<std::uint32_t>(index))};
    }
}

/// `point` is the pixel from the world's origin, before parallax.
void Picker::sample_chunk(const TilemapInView& map, glm::ivec2 chunk, MeshQuads quads, double radius,
                          glm::dvec2 point) {
    const std::int64_t rank = &map - source_.tiles.tilemaps().data();
    for (std::size_t index = 0; index < quads.instances.size(); ++index) {
        const Instance& quad = quads.instances[index];
        if (!source_.bounds_of(quad, radius).overlaps({point, point})) continue;
        Cover* cover = sample(map.placed(quad, source_.list.anchor));
        if (!cover) continue;

        const QuadCell cell = quads.cells[index];
        const Hit& hit = cover->hit = source_.hit_of(map, chunk, cell);
        // Of a stack of blocks, only the last has a top.
        if (quad.shape() == Shape::block && cover->surface.height >= cell.height) cover->surface.face = Face::top;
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

const Picker::Cover* Picker::top_of_layer(int layer, const PickFilter& filter) const {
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
        if (top == nullptr || (stands(cover) != stands(*top) ? stands(cover) : top->rank() < cover.rank()))
            top = &cover;
    }
    return top;
}

std::optional<Hit> Picker::pick(SpriteKinds kinds, glm::dvec2 screen, const PickFilter& filter) {
    const Camera& camera = source_.list.camera;
    const bool inside = screen.x >= 0 && screen.y >= 0 && screen.x < camera.viewport.x && screen.y < camera.viewport.y;
    if (!inside) return std::nullopt;
    pixel_ = source_.pixel_at(screen);
    covers_.clear();
    sample_sprites(kinds, screen);
    for (const TilemapInView& map : source_.tiles.tilemaps()) {
        const glm::dvec2 point = pixel_ + source_.offset_of(map);
        source_.for_each_chunk(map, {pixel_, pixel_}, [&](glm::ivec2 chunk, MeshQuads quads, double radius) {
            sample_chunk(map, chunk, quads, radius, point);
        });
    }

    for (int above = max_layer + 1;;) {
        int layer = min_layer - 1;
        for (const Cover& cover : covers_) layer = cover.layer < above ? std::max(layer, cover.layer) : layer;
        if (layer < min_layer) return std::nullopt;
        if (const Cover* top = source_.batcher.is_drawn(layer) ? top_of_layer(layer, filter) : nullptr) {
            Hit hit = top->hit;
            hit.face = top->surface.face;
            hit.point = {View(world_.projection, camera).screen_to_world(screen, top->surface.height),
                         top->surface.height};
            return hit;
        }
        above = layer;
    }
}

}  // namespace laige
