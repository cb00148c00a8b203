#include "frame/picker.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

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
    Coverage coverage = frame.world.pack.coverage(frame.world.tables.textures[art.texture], art.page, in_page);
    if (instance.tint.a < opaque_alpha) coverage = std::min(coverage, Coverage::seen);
    return {coverage, surface_at(frame.list.projection, instance, art, pixel - placement.origin)};
}

/// The part of one of the frame's own runs that can reach a row of pixels. Cards go by ascending `q`, which with the
/// range of their heights says where on screen they can be.
Range rows_near(const BuiltFrame& frame, const Run& run, double row, double reach) {
    if (run.section != Section::cards || frame.world.scene.depth != DepthRule::solid ||
        run.traits.has(Traits::overridden))
        return {run.first, run.count};
    const Projection& projection = frame.list.projection;
    const double from_origin = row + projection.to_pixels({frame.list.anchor, 0}).y;
    const auto first_at = [&](double pixels, int spare) {
        const double q = std::clamp<double>(pixels / projection.axis_y().y * 16 + spare, -max_row, max_row);
        const DepthKey key = key_of_row(static_cast<std::int32_t>(q), 0, layer_of(frame.batcher.key(run, run.first))) +
                             (spare > 0 ? 1 : 0);
        std::uint32_t low = run.first;
        for (std::uint32_t high = low + run.count; low < high;) {
            const std::uint32_t middle = std::midpoint(low, high);
            if (frame.batcher.key(run, middle) < key) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    };
    const std::uint32_t first = first_at(from_origin - reach + run.traits.lowest * projection.step(), -3);
    return {first, first_at(from_origin + reach + run.traits.highest * projection.step(), 3) - first};
}

/// Calls `visit(index, sample)`, in drawing order, for each of the run's quads that is not clear at the pixel.
void for_each_cover(const BuiltFrame& frame, const Run& run, glm::dvec2 pixel, const auto& visit) {
    const Projection& projection = frame.list.projection;
    const glm::vec2 axis_x = projection.axis_x();
    const glm::vec2 axis_y = projection.axis_y();
    const auto step = static_cast<float>(projection.step());
    const glm::vec2 point = pixel;
    // With room for the rounding of floats, and of moving sprites onto whole pixels.
    const float reach = run.traits.reach + 2 + (std::abs(point.x) + std::abs(point.y)) * 1e-5F;
    const auto scan = [&](std::uint32_t first, std::uint32_t count) {
        const Instance* quads = &frame.batcher.instance(run, first);
        for (std::uint32_t i = 0; i < count; ++i) {
            const Instance& quad = quads[i];
            if (std::abs(axis_x.x * quad.x + axis_y.x * quad.y - point.x) > reach ||
                std::abs(axis_x.y * quad.x + axis_y.y * quad.y - step * quad.z - point.y) > reach)
                continue;
            // Scenery may have a frame that runs past its page.
            if (!frame.batcher.owner(run, first + i).kind) continue;
            if (const Sample found = sample(frame, quad, pixel); found.coverage != Coverage::clear)
                visit(first + i, found);
        }
    };
    if (!run.resident) {
        const Range near = rows_near(frame, run, pixel.y, reach);
        if (near.count > 0) scan(near.first, near.count);
        return;
    }
    for (const TileCache::Row& row : frame.cache.rows(*run.resident)) {
        if (pixel.y >= row.top && pixel.y <= row.bottom) scan(row.first, row.room);
    }
}

double solid_height(const BuiltFrame& frame, const LayerRuns& layer, glm::dvec2 pixel) {
    double height = -std::numeric_limits<double>::infinity();
    for (const Run& run : frame.batcher.runs(layer)) {
        if (!layer.tested || (run.section != Section::ground && run.section != Section::buildings)) continue;
        for_each_cover(frame, run, pixel, [&](std::uint32_t /*index*/, const Sample& found) {
            if (found.coverage == Coverage::opaque) height = std::max(height, found.surface.height);
        });
    }
    return height;
}

bool wanted(const Owner& owner, const PickFilter& filter) {
    if (owner.kind == Hit::Kind::object) return filter.objects;
    if (owner.kind == Hit::Kind::sprite) return filter.sprites;
    return filter.tiles && (!filter.tilemap || index_of(*filter.tilemap) == owner.id);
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

std::optional<Hit> pick_in_layer(const BuiltFrame& frame, const LayerRuns& layer, glm::dvec2 pixel,
                                 const PickFilter& filter) {
    const double solid = solid_height(frame, layer, pixel);
    std::optional<Hit> last;
    bool stands = false;
    for (const Run& run : frame.batcher.runs(layer)) {
        // Water hides the ground from a pick, but not who wades in it.
        if (run.section == Section::water && stands) break;
        for_each_cover(frame, run, pixel, [&](std::uint32_t index, const Sample& found) {
            const Owner& owner = frame.batcher.owner(run, index);
            if (!wanted(owner, filter) || found.surface.height + height_bias < solid) return;
            last = hit_on(owner, frame.batcher.key(run, index), frame.batcher.instance(run, index), found.surface);
            stands = run.section == Section::buildings || run.section == Section::cards;
        });
    }
    return last;
}

}  // namespace

std::optional<Hit> pick_visible(const BuiltFrame& frame, glm::dvec2 screen, const PickFilter& filter) {
    const Camera& camera = frame.list.camera;
    const bool inside = screen.x >= 0 && screen.y >= 0 && screen.x < camera.viewport.x && screen.y < camera.viewport.y;
    if (!inside) return std::nullopt;
    const glm::dvec2 pixel = snap(frame.list.view_origin() + screen / camera.zoom) + 1.0 / 512;
    const auto layers = frame.batcher.layers();
    for (std::size_t next = layers.size(); next > 0; --next) {
        if (const auto hit = pick_in_layer(frame, layers[next - 1], pixel, filter)) return hit;
    }
    return std::nullopt;
}

}  // namespace laige
