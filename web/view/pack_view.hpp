#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "laige/laige.hpp"
#include "starting_world.hpp"
#include "viewing/outlines.hpp"
#include "viewing/view_settings.hpp"

namespace laige::web {

/// A pack as view.html shows it. A WebGL context must be current. Each call throws if the pack cannot be shown.
class PackView {
public:
    /// With a size in the settings, the camera starts as `laige render`'s, and otherwise as `laige view`'s.
    PackView(std::vector<std::byte> bytes, const cli::ViewSettings& settings, const EditsFile& edits,
             glm::ivec2 viewport, double density);

    /// Lets that much time pass first.
    void draw(glm::ivec2 viewport, double seconds);

    void pan(glm::dvec2 pixels);
    void zoom_about(glm::dvec2 screen, double factor);
    void fit(double density);

    /// Each moves as its keys do. A scene that has no turns stays as it is.
    void turn_and_cut(int quarters, int steps);

    /// And fog.
    void show_light(bool on);

    /// What shows at that pixel, in words.
    std::string describe(glm::dvec2 screen);

    /// Of the frame last drawn.
    std::vector<cli::Line> shape_lines() const { return cli::shape_lines(world_.pack(), drawn_); }

private:
    Result<DrawList> build();
    void take_camera();

    std::vector<std::byte> bytes_;
    World world_;
    Renderer renderer_;
    std::optional<Colour> background_;
    cli::LightSettings light_;
    bool as_rendered_;  ///< The camera is still that of `laige render`.
    TickClock clock_{world_.scene().tick_rate};
    double alpha_ = 1;
    bool following_ = false;  ///< The scene's own camera.
    Camera camera_;
    Frame* frame_ = nullptr;
    DrawList drawn_;
};

}  // namespace laige::web
