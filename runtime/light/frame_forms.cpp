#include "light/frame_forms.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include <glm/common.hpp>

#include "laige/draw_list.hpp"

namespace laige {
namespace {

/// The most that a floor's picture goes above its cell's middle, as a share of the height of a tile. One
/// that covers its cell may have tufts on its far edges.
constexpr double highest_floor = 0.56;
constexpr double highest_whole_floor = 0.8;

/// The height at which the ray that is over `ground` at height 0 meets a box, if it does.
std::optional<double> height_on(const SolidBox& box, glm::dvec2 ground, glm::dvec2 ray) {
    // A ray that does not move along an axis is inside the box's range at all heights, or at none.
    const glm::dvec2 way = glm::max(ray, 1e-9);
    const glm::dvec2 leaves = (glm::dvec2(box.low) - ground) / way;
    const glm::dvec2 enters = (glm::dvec2(box.high) - ground) / way;
    const double height = std::min({enters.x, enters.y, double{box.high.z}});
    return height > std::max({leaves.x, leaves.y, double{box.low.z}}) ? std::optional(height) : std::nullopt;
}

/// Whether the shape's height map matches its boxes, judged by a sample of the texels that are over a box.
bool follows_boxes(const Pack& pack, const ShapeRecord& shape, const Projection& projection) {
    constexpr int samples_across = 12;
    const PackTables& tables = pack.tables();
    const FrameView frame = FrameView::of(tables.frames[shape.frame]);
    const HeightMapRecord& map = tables.height_maps[shape.height_map];
    int tried = 0;
    int agreed = 0;
    for (int sample = 0; sample < samples_across * samples_across; ++sample) {
        const glm::ivec2 texel = (2 * glm::ivec2(sample % samples_across, sample / samples_across) + 1) *
                                 glm::ivec2(frame.size) / (2 * samples_across);
        const glm::dvec2 ground = projection.to_ground(glm::dvec2(frame.corner) + glm::dvec2(texel) + 0.5);
        std::optional<double> nearest;
        for (const SolidBox& box : slice(tables.boxes, shape.boxes))
            nearest = std::max(nearest, height_on(box, ground, projection.ray()));
        if (!nearest || pack.coverage(tables.textures[frame.texture], frame.page, glm::ivec2(frame.position) + texel) ==
                            Coverage::clear)
            continue;
        const double height =
            map.lowest + double{map.unit} * pack.height_levels(shape.height_map)[texel.y * map.width + texel.x];
        ++tried;
        agreed += std::abs(height - *nearest) * projection.step() < 2 ? 1 : 0;
    }
    return 5 * agreed >= 4 * tried;
}

void note_tile(const PackTables& tables, const TileRecord& tile, const Projection& projection,
               std::vector<FrameForm>& forms) {
    for (const StepRecord& step : slice(tables.tile_steps, tile.steps)) {
        const LookRecord& look = tables.looks[step.shows];
        for (int turn = 0; look.picture != no_index && turn < 4; ++turn) {
            const std::uint32_t picture = tables.at_turn(look.picture, turn).frame;
            const FrameRecord& frame = tables.frames[picture];
            // A floor of blocks may have its top up to half a tile above its cell.
            const bool is_low_block = frame.top_y < 0 && -2 * frame.top_y <= projection.tile_size().y;
            const double height =
                ((is_low_block ? frame.top_y : 0) - double{FrameView::of(frame).corner.y}) / projection.tile_size().y;
            forms[picture].is_floor = height <= (look.covers_cell ? highest_whole_floor : highest_floor);
            if (!tile.slope.is_level()) forms[tables.at_turn(look.ground_picture, turn).frame].is_faceted = true;
        }
    }
}

}  // namespace

std::vector<FrameForm> find_frame_forms(const Pack& pack) {
    const PackTables& tables = pack.tables();
    std::vector<FrameForm> forms(tables.frames.size());
    for (const ShapeRecord& shape : tables.shapes) {
        const auto is_of_boxes = [&](const SceneRecord& scene) {
            return follows_boxes(pack, shape, scene.projection().value());
        };
        forms[shape.frame].is_faceted = shape.boxes.count > 0 && std::ranges::any_of(tables.scenes, is_of_boxes);
    }
    for (const SceneRecord& scene : tables.scenes) {
        const Projection projection = scene.projection().value();
        for (const auto tiles : {slice(tables.tiles, scene.tiles), slice(tables.variant_art, scene.variant_art)}) {
            for (const TileRecord& tile : tiles) note_tile(tables, tile, projection, forms);
        }
    }
    // A sprite that shares a tile's frame is a card all the same, and so then is the tile.
    for (const std::uint32_t frame : tables.cels) forms[frame].is_floor = false;
    for (const Named<Parallax>& layer : tables.parallax) {
        if (layer.value.image != none<ImageId>) forms[index_of(layer.value.image)].is_backdrop = true;
    }
    return forms;
}

}  // namespace laige
