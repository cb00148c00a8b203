#include "lit_scene.hpp"

#include <cmath>
#include <vector>

#include <fmt/format.h>

#include "failure.hpp"

namespace laige::cli {
namespace {

constexpr int lamps_in_view = 64;
constexpr int lamps_in_world = 10'000;
constexpr float lamp_radius = 6;

/// Every eighth lamp moves, unless all are still.
bool moves(const DrawScene& scene, int lamp) {
    return scene.lights != Lights::still && lamp % 8 == lamp / 8;
}

/// The lamps in view are spread evenly over the window, eight by eight.
glm::dvec2 home_of(const DrawScene& scene, int lamp) {
    const glm::dvec2 share = (glm::dvec2(glm::ivec2(lamp % 8, lamp / 8)) + 0.5) / 8.0;
    return View(Projection(), scene.camera()).screen_to_world(share * glm::dvec2(window_size));
}

/// Two steps above the ground.
glm::vec3 above(const DrawScene& scene, glm::dvec2 point) {
    return {point, scene.height(static_cast<int>(point.x), static_cast<int>(point.y)) + 2};
}

std::string entry_at(glm::vec3 at) {
    return fmt::format("  - {{at: [{}, {}, {}], radius: {}, colour: '#ffd090', flicker: 0.2}}\n", at.x, at.y, at.z,
                       lamp_radius);
}

}  // namespace

std::string light_sections(const DrawScene& scene) {
    if (scene.lights == Lights::none) return "";
    std::string text = "light: {ambient: '#283048', sun: {towards: [-1, 0.8, 2], colour: '#504838'}}\nlights:\n";
    for (int lamp = 0; lamp < lamps_in_view; ++lamp) {
        if (!moves(scene, lamp)) text += entry_at(above(scene, home_of(scene, lamp)));
    }
    // The rest are on a grid over the world, but for those that could light the view.
    const View view(Projection(), scene.camera());
    constexpr int across = 110;
    for (int place = 0, count = lamps_in_view; scene.lights == Lights::many && count < lamps_in_world; ++place) {
        const glm::dvec2 share = (glm::dvec2(glm::ivec2(place % across, place / across)) + 0.5) / double{across};
        const glm::vec3 at = above(scene, share * double{DrawScene::side});
        const glm::dvec2 off_centre = glm::abs(view.world_to_screen(at) - glm::dvec2(window_size) / 2.0);
        const glm::dvec2 beyond = (off_centre - glm::dvec2(window_size) / 2.0) / glm::dvec2(tile_size);
        if (std::max(beyond.x, beyond.y) < 1.5 * lamp_radius) continue;
        text += entry_at(at);
        ++count;
    }
    return text;
}

void cover_with_fog(const DrawScene& scene, World& world) {
    if (scene.lights == Lights::none) return;
    const CellRect ground{{}, glm::ivec2(DrawScene::side)};
    std::vector<std::uint8_t> levels;
    for (int place = 0; place < ground.size.x * ground.size.y; ++place) {
        const glm::dvec2 cell = glm::ivec2(place % ground.size.x, place / ground.size.x);
        levels.push_back(glm::distance(cell, scene.camera().center) < 18 ? fog_seen : fog_remembered);
    }
    require(world.lighting().write_fog(ground, levels));
}

void add_moving_lights(const DrawScene& scene, int frame_number, World& world, Frame& frame) {
    if (scene.lights == Lights::none) return;
    const double angle = frame_number / 20.0;
    const glm::dvec2 round(std::cos(angle), std::sin(angle));
    if (scene.lights == Lights::moving_sun)
        require(world.lighting().set_sun({{round, 2}, world.lighting().sun().colour}));
    for (int lamp = 0; lamp < lamps_in_view; ++lamp) {
        if (moves(scene, lamp))
            frame.add_lamp(
                {.at = above(scene, home_of(scene, lamp) + round), .radius = lamp_radius, .colour = {112, 160, 255}});
    }
}

}  // namespace laige::cli
