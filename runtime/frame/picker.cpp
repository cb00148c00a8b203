#include "frame/picker.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "frame/culling.hpp"
#include "frame/geometry.hpp"

namespace laige {
namespace {

/// More quads than this at one pixel make a pick allocate.
constexpr std::size_t reserved_covers = 4096;

constexpr std::int64_t after_tilemaps = std::numeric_limits<std::int64_t>::max();

bool is_wanted(const Hit& hit, const PickFilter& filter, const SceneMark& mark) {
    if (hit.kind == Hit::Kind::object) return filter.objects;
    if (hit.kind == Hit::Kind::sprite) return filter.sprites;
    return filter.tiles &&
           (!filter.tilemap || (*filter.tilemap == hit.tilemap && mark.accepts(*filter.tilemap, no_index)));
}

}  // namespace

Picker::Picker(SceneState& world, const DrawList& list, TileMeshes& tiles, const SpriteList& sprites,
               const Batcher& batcher)
    : world_(world), list_(list), tiles_(tiles), sprites_(sprites), batcher_(batcher), heights_(world.projection) {
    covers_.reserve(reserved_covers);
    chunks_.reserve(reserved_covers);
}

Picker::Cover* Picker::sample(const Instance& quad) {
    const FrameView frame = list_.frame_of(quad);
    Placement placement = place(list_.projection, list_.anchor, quad, frame);
    if (!is_face(quad.shape())) {
        placement.origin = on_lattice(placement.origin, picture_lattice(list_.camera.zoom));
        placement.corner = on_lattice(placement.corner);
    }
    const glm::dvec2 texel = placement.texel_at(pixel_);
    const bool inside = texel.x >= 0 && texel.y >= 0 && texel.x < placement.size.x && texel.y < placement.size.y;
    if (!inside || quad.tint.a == 0) return nullptr;
    const glm::ivec2 in_page = glm::ivec2(frame.position) + glm::ivec2(texel) % glm::ivec2(frame.size);
    const Coverage coverage = world_.pack.coverage(world_.tables.textures[frame.texture], frame.page, in_page);
    if (coverage == Coverage::clear) return nullptr;
    const Surface surface = heights_.surface_at(quad, frame, pixel_ - placement.origin);
    Cover& cover = covers_.emplace_back();
    cover.hides = coverage == Coverage::opaque && quad.tint.a >= opaque_alpha && quad.blend() == Blend::alpha;
    cover.height = surface.height;
    cover.hit.face = surface.face;
    return &cover;
}

void Picker::sample_sprites(SpriteKinds kinds, glm::dvec2 screen) {
    const std::size_t end = kinds.declared + kinds.objects;
    for (std::size_t index = 0; (index = sprites_.next_near(screen, index, end)) < end; ++index) {
        Cover* cover = sample(sprites_.instances()[index]);
        if (!cover) continue;
        Hit& hit = cover->hit;
        hit.key = sprites_.keys()[index];
        hit.kind = index < kinds.declared ? Hit::Kind::sprite : Hit::Kind::object;
        if (hit.kind == Hit::Kind::sprite) {
            hit.id = sprites_.id(index);
        } else {
            hit.object = world_.mark(ObjectId{sprites_.id(index)});
        }
        cover->layer = layer_of(hit.key);
        cover->section = sprites_.states()[index].section();
        cover->order = {after_tilemaps, hit.key, after_tilemaps, kinds.rank_of(static_cast<std::uint32_t>(index))};
    }
}

/// `point` is the pixel from the world's origin, before parallax.
void Picker::sample_chunk(const TilemapInView& map, glm::ivec2 chunk, MeshQuads quads, double radius,
                          glm::dvec2 point) {
    const Projection& projection = world_.projection;
    const glm::dvec2 reach = projection.tile_size() + radius;
    const Tilemap& tilemap = world_.terrain.tilemaps()[map.tilemap];
    const std::int64_t rank = &map - tiles_.tilemaps().data();
    for (std::size_t index = 0; index < quads.instances.size(); ++index) {
        const Instance& quad = quads.instances[index];
        const glm::dvec2 offset = point - projection.axis_x() * double{quad.x} - projection.axis_y() * double{quad.y};
        if (std::abs(offset.x) > reach.x) continue;
        const double below = offset.y + projection.step() * quad.z;
        if (below < -reach.y || below > reach.y + projection.step() * quad.scale_y) continue;
        Cover* cover = sample(map.placed(quad, list_.anchor));
        if (!cover) continue;

        const QuadCell cell = quads.cells[index];
        Hit& hit = cover->hit;
        hit.tilemap = world_.mark(TilemapId{map.tilemap});
        hit.cell = chunk * (1 << world_.scene.chunk_shift) + glm::ivec2(cell.x, cell.y);
        hit.height = cell.height;
        hit.key = map.offset.apply(tilemap.rule.cell(hit.cell.x, hit.cell.y, 0, cell.height).key);
        // Of a stack of blocks, only the last has a top.
        if (quad.shape() == Shape::block && cover->height >= cell.height) hit.face = Face::top;
        const bool sorted = map.order.is_depth_sorted();
        const glm::ivec2 tie = hit.cell * map.order.tie_direction();
        cover->layer = map.layer;
        cover->section = sorted ? section_of(quad.shape(), world_.scene.depth) : map.order.section();
        cover->order = {sorted ? after_tilemaps : rank,  map.order.sort_key(hit.key), rank, tie.y, tie.x,
                        static_cast<std::int64_t>(index)};
    }
}

void Picker::sample_tilemap(const TilemapInView& map, const Viewpoint& view) {
    const glm::dvec2 point = pixel_ + map.offset.box_in_view(world_.projection, view).min - view.box.min;
    const PixelBox spot{point - 1.0, point + 1.0};
    if (tiles_.level() == 0) {
        for (const std::uint32_t id : tiles_.meshes_of(map)) {
            const Mesh& mesh = tiles_.store()[id];
            if (mesh.box.overlaps(spot))
                sample_chunk(map, mesh.place.at, tiles_.store().quads_of(mesh), mesh.radius, point);
        }
        return;
    }
    // Far meshes do not know their cells.
    const SquareFinder finder(world_, tiles_.art(), map.tilemap, world_.scene.chunk_shift);
    const glm::dvec2 reach = glm::max(-tiles_.art().reach().min, tiles_.art().reach().max);
    finder.find(spot, chunks_);
    for (const glm::ivec2 chunk : chunks_) {
        if (finder.chunk_may_show(chunk, spot))
            sample_chunk(map, chunk, tiles_.mesh_now(map.tilemap, chunk), std::max(reach.x, reach.y), point);
    }
}

const Picker::Cover* Picker::top_of_layer(int layer, const PickFilter& filter) const {
    double solid = -std::numeric_limits<double>::infinity();
    for (const Cover& cover : covers_) {
        if (cover.layer == layer && cover.hides && is_solid(cover.section) && batcher_.has_heights(layer))
            solid = std::max(solid, cover.height);
    }
    // Water hides the ground from a pick, but not who wades in it.
    const auto stands = [](const Cover& cover) {
        return cover.section == Section::buildings || cover.section == Section::cards;
    };
    const Cover* top = nullptr;
    for (const Cover& cover : covers_) {
        if (cover.layer != layer || !is_wanted(cover.hit, filter, world_.mark) || cover.height + height_bias < solid)
            continue;
        if (top == nullptr || (stands(cover) != stands(*top) ? stands(cover) : top->rank() < cover.rank()))
            top = &cover;
    }
    return top;
}

std::optional<Hit> Picker::pick(const Viewpoint& view, SpriteKinds kinds, glm::dvec2 screen, const PickFilter& filter) {
    const Camera& camera = list_.camera;
    const bool inside = screen.x >= 0 && screen.y >= 0 && screen.x < camera.viewport.x && screen.y < camera.viewport.y;
    if (!inside) return std::nullopt;
    pixel_ = (sampled_corner(list_) + screen) / camera.zoom;
    covers_.clear();
    sample_sprites(kinds, screen);
    for (const TilemapInView& map : tiles_.tilemaps()) sample_tilemap(map, view);

    for (int above = max_layer + 1;;) {
        int layer = min_layer - 1;
        for (const Cover& cover : covers_) layer = cover.layer < above ? std::max(layer, cover.layer) : layer;
        if (layer < min_layer) return std::nullopt;
        if (const Cover* top = batcher_.is_drawn(layer) ? top_of_layer(layer, filter) : nullptr) return top->hit;
        above = layer;
    }
}

}  // namespace laige
