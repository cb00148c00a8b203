#include "light/faceted.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include <glm/common.hpp>

#include "laige/draw_list.hpp"

namespace laige {
namespace {

/// The height at which the ray that is over `ground` at height 0 meets a box, if it does.
std::optional<double> height_on(const SolidBox& box, glm::dvec2 ground, glm::dvec2 ray) {
    // A ray that does not move along an axis is inside the box's range at all heights, or at none.
    const glm::dvec2 way = glm::max(ray, 1e-9);
    const glm::dvec2 leaves = (glm::dvec2(box.low) - ground) / way;
    const glm::dvec2 enters = (glm::dvec2(box.high) - ground) / way;
    const double height = std::min({enters.x, enters.y, double{box.high.z}});
    return height > std::max({leaves.x, leaves.y, double{box.low.z}}) ? std::optional(height) : std::nullopt;
}

/// By a sample of the texels that are over a box.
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

}  // namespace

std::vector<bool> find_faceted(const Pack& pack) {
    const PackTables& tables = pack.tables();
    std::vector<bool> faceted(tables.frames.size());
    for (const ShapeRecord& shape : tables.shapes) {
        faceted[shape.frame] =
            shape.boxes.count > 0 && std::ranges::any_of(tables.scenes, [&](const SceneRecord& scene) {
                return follows_boxes(pack, shape, scene.projection().value());
            });
    }
    for (const TileRecord& tile : tables.tiles) {
        for (const StepRecord& step : slice(tables.tile_steps, tile.slope.is_level() ? Range() : tile.steps)) {
            const std::uint32_t picture = tables.looks[step.shows].ground_picture;
            for (int turn = 0; picture != no_index && turn < 4; ++turn)
                faceted[tables.at_turn(picture, turn).frame] = true;
        }
    }
    return faceted;
}

}  // namespace laige
