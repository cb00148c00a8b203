#pragma once

#include <string>

#include "support/pictures.hpp"
#include "support/small_scene.hpp"

namespace laige::test {

inline constexpr Colour black{0, 0, 0, 255};
inline constexpr Colour white{};

/// A fixture for tests that write a scene over the small scene's art, and look at it.
class Stage : public testing::Test {
protected:
    World world_of(const std::string& scene, const WorldOptions& options = {}) {
        return must(World::create(workspace.bake(scene), options));
    }

    /// The one pixel that shows the projection's pixel (x, y).
    static Colour colour_at(World& world, double x, double y) {
        return draw(world, {world.projection().to_ground({x + 0.5, y + 0.5}), 1, {1, 1}}).pixels.front();
    }

    /// The top-left corner of the box round all pixels of that colour.
    static glm::ivec2 corner_of(const Image& image, Colour colour) {
        glm::ivec2 corner = image.size;
        for (int i = 0; i < std::ssize(image.pixels); ++i) {
            if (image.pixels[i] == colour)
                corner = {std::min(corner.x, i % image.size.x), std::min(corner.y, i / image.size.x)};
        }
        return corner;
    }

    static bool close_to(Colour got, Colour want) { return count_of(Image({1, 1}, got), want) == 1; }

    SmallWorkspace workspace;
};

}  // namespace laige::test
