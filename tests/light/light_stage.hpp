#pragma once

#include "solids/solid_stage.hpp"
#include "support/shadow_rays.hpp"

namespace laige::test {

inline const Lights afternoon{{80, 96, 120}, {{-1, 0.8, 2}, {160, 144, 112}}};

/// A floor of white, 9 by 9 cells, for tests that read the light off single pixels.
inline const std::string white_floor = R"(
tilemaps:
  - name: ground
    cells: [w w w w w w w w w, w w w w w w w w w, w w w w w w w w w, w w w w w w w w w, w w w w w w w w w,
            w w w w w w w w w, w w w w w w w w w, w w w w w w w w w, w w w w w w w w w]
)";

/// A fixture for scenes with light.
class LightStage : public SolidStage {
protected:
    LightStage() {
        workspace.write("white.png", Image({8, 8}, white));
        workspace.write("tall.png", Image({16, 64}, white));
    }

    World lit_world_of(const std::string& scene, const WorldOptions& options = {}) {
        return must(World::create(with_light(workspace.bake(scene)), options));
    }

    World lit_world_of(Model model, const Lights& lights) {
        model.settings += "\n" + sections_of(lights);
        return lit_world_of(scene_of(model, workspace));
    }

    /// Black but for its lamps, with a white floor, the tile `w`, the card `pole`, and `crate`, which is a box.
    World night_with(const std::string& sections, const std::string& tiles = "", const WorldOptions& options = {}) {
        return lit_world_of(
            "light: {ambient: '#000000'}\ntiles: {w: {top: white.png}, " + tiles +
                "}\nsprites:\n  pole: {image: tall.png, pivot: [8, 64]}\n"
                "  crate: {top: white.png, side: white.png, boxes: [[[-0.5, -0.5, 0], [0.5, 0.5, 3]]]}" +
                white_floor + sections,
            options);
    }

    testing::AssertionResult is_lit(const Model& model, const Lights& lights, const Camera& camera = over_all) {
        World world = lit_world_of(model, lights);
        return is_truly_lit(draw(world, camera), model, lights, camera, workspace);
    }

    /// The green of the pixel that shows a point.
    static int light_at(const Image& picture, const World& world, glm::dvec3 point, const Camera& camera = over_all) {
        return picture[glm::ivec2(View(world.projection(), camera).world_to_screen(point))].g;
    }
    static int light_at(World& world, glm::dvec3 point) { return light_at(draw(world, over_all), world, point); }

    /// Of a white lamp, that many tiles away.
    static double falloff(double distance, double radius) { return 255 * std::pow(1 - distance / radius, 2); }

    /// `furnished`, with a plateau behind it.
    Model village(Solid::Art art = Solid::Art::textures, bool as_tiles = true) {
        Model model = furnished(art, as_tiles);
        model.billboards.clear();
        for (const int x : {5, 6, 7}) {
            for (const int y : {0, 1}) model.grounds[0].columns[{x, y}].height = x == 7 ? 3 : 2;
        }
        return model;
    }
};

}  // namespace laige::test
