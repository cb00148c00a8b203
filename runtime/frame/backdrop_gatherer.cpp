#include "frame/backdrop_gatherer.hpp"

#include <limits>

namespace laige {

void gather_backdrop(const SceneState& world, QuadPool& pool, ParallaxId id, const Moment& moment) {
    const Parallax& layer = world.parallax[id];
    const glm::bvec2 repeats(layer.repeat_x, layer.repeat_y);
    if (pool.measures() && (repeats.x || repeats.y)) return;
    const Projection& projection = world.projection;
    FrameView frame = world.art.frames()[index_of(layer.image)];
    const glm::dvec2 image = frame.size;
    const bool on_ground = layer.size != glm::dvec2(0);

    // The image is laid out in a plane: the ground's tiles, or the projection's pixels.
    const auto to_plane = [&](glm::dvec2 pixel) { return on_ground ? projection.to_ground(pixel) : pixel; };
    const glm::dvec2 texel_size = on_ground ? layer.size / image : glm::dvec2(layer.scale);
    const glm::dvec2 origin =
        to_plane(projection.to_pixels({Drift::of(world, id, moment).shift - glm::dvec2(pool.anchor()), 0}));
    const glm::dvec2 scrolled = world.parallax.uv_at(id, static_cast<double>(world.ticks) - 1 + moment.alpha) * image;

    // The view's extent, in texels of the endless scrolled image.
    glm::dvec2 low(std::numeric_limits<double>::max());
    glm::dvec2 high = -low;
    for (const double x : {pool.view().min.x, pool.view().max.x}) {
        for (const double y : {pool.view().min.y, pool.view().max.y}) {
            const glm::dvec2 texel = (to_plane({x, y}) - origin) / texel_size + scrolled;
            low = glm::min(low, texel);
            high = glm::max(high, texel);
        }
    }
    // Enough beyond the view that no filter meets the quad's edge there.
    const glm::dvec2 spare = glm::ceil((high - low) / 16.0) + 2.0;
    const glm::dvec2 first = glm::mix(scrolled, glm::floor(low) - spare, repeats);
    frame.position = glm::mod(first, image);
    frame.size = glm::mix(image, glm::ceil(high) + spare - first, repeats);
    frame.corner = {0, 0};

    const glm::dvec2 corner = origin + (first - scrolled) * texel_size;
    const glm::vec2 at = on_ground ? corner : projection.to_ground(corner);
    const glm::vec2 scale = on_ground ? texel_size * glm::dvec2(frame.size) : texel_size;
    pool.add({at.x, at.y, 0, 0, scale.x, scale.y, layer.tint,
              Instance::look_of(0, on_ground ? Shape::top : Shape::decal, layer.blend)},
             frame, key_of_row(0, 0, layer.layer), {});
}

}  // namespace laige
