#include "frame/backdrops.hpp"

#include <limits>

#include <glm/common.hpp>

namespace laige {

std::optional<Backdrop> backdrop_of(const SceneState& world, ParallaxId id, const Viewpoint& view) {
    const Parallax& layer = world.parallax[id];
    if (layer.image == none<ImageId> || !layer.visible || !world.shows_layer(layer.layer)) return std::nullopt;
    const Projection& projection = view.projection;
    const FrameView frame = FrameView::of(world.tables.frames[index_of(layer.image)]);
    const glm::dvec2 image = frame.size;
    const bool on_ground = layer.size != glm::dvec2(0);

    // The image is laid out in a plane: the ground's tiles, or the projection's pixels.
    const auto to_plane = [&](glm::dvec2 pixel) { return on_ground ? projection.to_ground(pixel) : pixel; };
    const glm::dvec2 texel_size = on_ground ? layer.size / image : glm::dvec2(layer.scale);
    const glm::dvec2 origin =
        to_plane(projection.to_pixels({ParallaxOffset::of(world, id, view).shift - glm::dvec2(view.anchor), 0}));
    const glm::dvec2 scrolled = world.parallax.uv_at(id, static_cast<double>(view.tick) - 1 + view.alpha) * image;

    // The view's extent, in texels of the endless scrolled image.
    glm::dvec2 low(std::numeric_limits<double>::max());
    glm::dvec2 high = -low;
    for (const double x : {view.box.min.x, view.box.max.x}) {
        for (const double y : {view.box.min.y, view.box.max.y}) {
            const glm::dvec2 texel = (to_plane({x, y}) - origin) / texel_size + scrolled;
            low = glm::min(low, texel);
            high = glm::max(high, texel);
        }
    }
    // Enough beyond the view that no filter meets the quad's edge there.
    const glm::dvec2 spare = glm::ceil((high - low) / 16.0) + 2.0;
    const glm::bvec2 repeats(layer.repeat_x, layer.repeat_y);
    const glm::dvec2 first = glm::mix(scrolled, glm::floor(low) - spare, repeats);
    const FramePart part{glm::mod(first, image), glm::mix(image, glm::ceil(high) + spare - first, repeats),
                         index_of(layer.image)};

    const glm::dvec2 corner = origin + (first - scrolled) * texel_size;
    const glm::vec2 at =
        on_ground ? corner : projection.to_ground(corner - glm::dvec2(frame.corner + part.start) * texel_size);
    const glm::vec2 scale = on_ground ? texel_size * glm::dvec2(part.size) : texel_size;
    const std::uint32_t bits = Instance::bits_of(0, on_ground ? Shape::top : Shape::decal, layer.blend);
    return Backdrop{layer.layer,
                    on_ground ? Section::overlay : Section::backdrop,
                    {at.x, at.y, 0, 0, scale.x, scale.y, layer.tint, bits},
                    part};
}

}  // namespace laige
