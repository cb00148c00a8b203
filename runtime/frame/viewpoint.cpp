#include "frame/viewpoint.hpp"

#include <algorithm>

#include "frame/geometry.hpp"

namespace laige {

ParallaxOffset ParallaxOffset::of(const SceneState& world, ParallaxId id, const Viewpoint& view) {
    if (id == none<ParallaxId>) return {};
    const Parallax& layer = world.parallax[id];
    const Camera* camera = view.camera;
    const glm::dvec2 exact = world.parallax.shift(
        id, camera ? std::optional(camera->parallax_center.value_or(camera->center)) : std::nullopt, view.projection);
    const Projection& projection = view.projection;
    const glm::dvec2 whole = glm::floor(exact);
    return {projection.to_ground(glm::round(projection.to_pixels({exact, 0}) * 256.0) / 256.0),
            whole,
            glm::round((exact - whole) * 4096.0) / 4096.0,
            projection.row(static_cast<float>(exact.x), static_cast<float>(exact.y)),
            layer.layer,
            layer.tint,
            layer.blend,
            layer.visible};
}

PixelBox ParallaxOffset::box_in_view(const Viewpoint& view) const {
    return moved(view.box, view.projection.to_pixels({glm::dvec2(view.anchor) - shift, 0}));
}

DepthKey ParallaxOffset::apply(DepthKey tile_key) const {
    if (!layer) return tile_key;
    const auto depth = static_cast<std::int32_t>(tile_key - key_of_row(0, 0, layer_of(tile_key)));
    return key_of_row(std::clamp(depth + rows, -max_row, max_row), 0, *layer);
}

}  // namespace laige
