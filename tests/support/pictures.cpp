#include "support/pictures.hpp"

#include <fmt/format.h>

namespace laige {

std::ostream& operator<<(std::ostream& out, Colour colour) {
    return out << fmt::format("#{:02x}{:02x}{:02x}{:02x}", colour.r, colour.g, colour.b, colour.a);
}

}  // namespace laige

namespace laige::test {

Renderer renderer_for(const Pack& pack) {
    gpu();
    return must(Renderer::create(pack, cli::Offscreen::loader()));
}

Image draw(Renderer& renderer, Frame& frame) {
    const DrawList list = must(frame.build());
    must(gpu().resize(list.camera.viewport));
    must(renderer.draw(list));
    Image picture = gpu().read(list.camera.viewport);
    straighten(picture);
    return picture;
}

Image draw(const World& world, Frame& frame) {
    Renderer renderer = renderer_for(world.pack());
    return draw(renderer, frame);
}

Image draw(World& world, const Camera& camera, std::span<const Sprite> sprites) {
    Frame& frame = world.begin_frame(camera);
    for (const Sprite& sprite : sprites) frame.add(sprite);
    return draw(world, frame);
}

}  // namespace laige::test
