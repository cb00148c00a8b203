#pragma once

#include <algorithm>
#include <string>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/pictures.hpp"
#include "support/process.hpp"

namespace laige::test {

/// The colour of the frame with that number, from 0 to 9.
inline Colour shade(int frame) {
    return {static_cast<std::uint8_t>(25 * (frame + 1)), 80, 160, 255};
}

inline Result<std::vector<Image>> decoded(const std::string& bytes, const std::vector<std::string>& layers = {}) {
    return ImageFile{"file", bytes}.decode(layers);
}

/// Empty if the file is read.
inline std::string refusal_of(const std::string& bytes, const std::vector<std::string>& layers = {}) {
    const auto frames = decoded(bytes, layers);
    return frames ? "" : frames.error().message;
}

/// A fixture for tests that play art whose frames are told apart by their shades.
class ArtStage : public testing::Test {
protected:
    /// A digit for what shows in each 100 ms, or a dot for nothing.
    std::string shown(const std::string& scene, int steps) {
        World world = must(World::create(workspace.bake("tick_rate: 10\n" + scene)));
        std::string digits;
        for (; steps > 0; --steps, world.tick()) {
            const int most = std::ranges::max(draw(world, camera).pixels, {}, &Colour::r).r;
            digits += most == 0 ? '.' : static_cast<char>('0' + (most + 12) / 25 - 1);
        }
        return digits;
    }

    static std::string sprite_scene(const std::string& sprite, const std::string& object = "") {
        return fmt::format("sprites: {{s: {{{}}}}}\nobjects: [{{sprite: s, at: [0, 0], {}}}]\n", sprite, object);
    }

    static std::string tile_scene(const std::string& tile) {
        return fmt::format("tiles: {{t: {{{}}}}}\ntilemaps: [{{cells: t, base: -1}}]\n", tile);
    }

    Image picture_of(const std::string& scene) {
        World world = must(World::create(workspace.bake(scene)));
        return draw(world, camera);
    }

    /// Runs Python in the workspace, with Pillow's `Image` and the `shade` of a frame.
    void pillow(const std::string& script) const {
        const std::string start = "from PIL import Image, ImageOps\nshade = lambda n: (25 * (n + 1), 80, 160)\n";
        ASSERT_EQ(Process(workspace, {"/usr/bin/python3", "-c", start + script}).wait().err, "");
    }

    const Camera camera{{0, 0}, 1, {96, 96}};
    Workspace workspace;
};

}  // namespace laige::test
