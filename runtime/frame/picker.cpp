#include "frame/picker.hpp"

#include <algorithm>
#include <limits>

namespace laige {
namespace {

struct Sample {
    Coverage coverage = Coverage::clear;
    Surface surface;
};

/// The lattice that the shaders sample on.
glm::dvec2 snap(glm::dvec2 pixel) {
    return glm::floor(pixel * 256.0 + 0.5) / 256.0;
}

Sample sample(const BuiltFrame& frame, const Instance& instance, glm::dvec2 pixel) {
    const FrameView& art = frame.list.frame_of(instance);
    Placement placement = place(frame.list.projection, instance, art);
    if (instance.shape() < Shape::top) placement.origin = snap(placement.origin);
    const glm::dvec2 texel = placement.texel_at(pixel);
    const bool inside = texel.x >= 0 && texel.y >= 0 && texel.x < placement.size.x && texel.y < placement.size.y;
    if (!inside || instance.tint.a == 0) return {};
    const glm::ivec2 in_page = glm::ivec2(art.position) + glm::ivec2(texel) % glm::ivec2(art.size);
    Coverage coverage = frame.pack.coverage(frame.pack.tables().textures[art.texture], art.page, in_page);
    if (instance.tint.a < opaque_alpha) coverage = std::min(coverage, Coverage::seen);
    return {coverage, surface_at(frame.list.projection, instance, art, pixel - placement.origin)};
}

double solid_height(const BuiltFrame& frame, const LayerRun& layer, glm::dvec2 pixel) {
    double height = -std::numeric_limits<double>::infinity();
    for (const Section section : {Section::ground, Section::buildings}) {
        for (std::uint32_t i = layer.begin(section); layer.tested && i < layer.end(section); ++i) {
            const Sample found = sample(frame, frame.batcher.instances()[i], pixel);
            if (found.coverage == Coverage::opaque) height = std::max(height, found.surface.height);
        }
    }
    return height;
}

bool wanted(const Owner& owner, const PickFilter& filter) {
    if (owner.kind == Hit::Kind::object) return filter.objects;
    if (owner.kind == Hit::Kind::sprite) return filter.sprites;
    return owner.kind && filter.tiles && (!filter.tilemap || index_of(*filter.tilemap) == owner.id);
}

Hit hit_on(const Owner& owner, DepthKey key, const Instance& instance, const Surface& surface) {
    Hit hit{.kind = owner.kind.value_or(Hit::Kind::tile), .key = key};
    if (owner.kind == Hit::Kind::sprite) {
        hit.id = owner.id;
    } else if (owner.kind == Hit::Kind::object) {
        hit.object = ObjectId{static_cast<std::uint32_t>(owner.id)};
    } else {
        hit.tilemap = TilemapId{static_cast<std::uint32_t>(owner.id)};
        hit.cell = {owner.x, owner.y};
        hit.height = owner.height;
        hit.face = instance.shape() == Shape::block && surface.height >= owner.height ? Face::top : surface.face;
    }
    return hit;
}

bool is_upright(const BuiltFrame& frame, const Hit& tile) {
    return frame.tilemaps[index_of(tile.tilemap)].record->kind == TilemapKind::upright;
}

/// The last of the instances from `first` up to `end` that shows at the pixel.
std::optional<Hit> pick_among(const BuiltFrame& frame, std::uint32_t first, std::uint32_t end, glm::dvec2 pixel,
                              double solid, const PickFilter& filter) {
    for (std::uint32_t i = end; i > first; --i) {
        const std::uint32_t source = frame.batcher.sources()[i - 1];
        const Owner& owner = frame.pool.owners[source];
        if (!wanted(owner, filter)) continue;
        const Instance& instance = frame.batcher.instances()[i - 1];
        const Sample found = sample(frame, instance, pixel);
        if (found.coverage != Coverage::clear && found.surface.height + height_bias >= solid)
            return hit_on(owner, frame.pool.keys[source], instance, found.surface);
    }
    return std::nullopt;
}

}  // namespace

std::optional<Hit> pick_visible(const BuiltFrame& frame, glm::dvec2 screen, const PickFilter& filter) {
    const Camera& camera = frame.list.camera;
    const bool inside = screen.x >= 0 && screen.y >= 0 && screen.x < camera.viewport.x && screen.y < camera.viewport.y;
    if (!inside) return std::nullopt;
    const glm::dvec2 pixel = snap(frame.list.view_origin() + screen / camera.zoom) + 1.0 / 512;
    const auto layers = frame.batcher.layers();
    for (std::size_t next = layers.size(); next > 0; --next) {
        const LayerRun& layer = layers[next - 1];
        const double solid = solid_height(frame, layer, pixel);
        // Water hides the tiles under it from a pick, but not who wades in it.
        const auto dry =
            pick_among(frame, layer.begin(Section::backdrop), layer.begin(Section::water), pixel, solid, filter);
        if (dry && (dry->kind != Hit::Kind::tile || is_upright(frame, *dry))) return dry;
        const auto wet =
            pick_among(frame, layer.begin(Section::water), layer.end(Section::water), pixel, solid, filter);
        if (wet || dry) return wet ? wet : dry;
    }
    return std::nullopt;
}

}  // namespace laige
