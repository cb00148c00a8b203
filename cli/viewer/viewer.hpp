#pragma once

#include <optional>

#include "commands.hpp"
#include "laige/renderer.hpp"
#include "laige/tick_clock.hpp"
#include "laige/world.hpp"
#include "viewer/editor.hpp"
#include "viewer/edits_store.hpp"
#include "viewer/panels.hpp"
#include "viewer/window.hpp"

namespace laige::cli {

/// Turns input into camera moves and edits, and draws the result.
class Viewer {
public:
    Viewer(World& world, EditsStore& store, const ViewFlags& flags);

    /// Returns when the window is closed or the process is asked to end.
    void run();

private:
    void handle(const Event& event);
    void handle_key(const Event& event);
    void handle_shortcut(const Event& event);
    void handle_switch(const Event& event);
    void act(Action action);
    void save();
    void record_edits();

    void pass_time(double seconds);
    void fit();
    void pan(glm::dvec2 pixels);
    void pan_with_keys(double seconds);
    void zoom_about(glm::dvec2 screen, double notches);

    Result<DrawList> build();
    std::optional<Target> target_at(glm::dvec2 screen);
    void use_tool(glm::dvec2 screen);
    void take_tile();
    void draw();

    World& world_;
    EditsStore& store_;
    Colour background_;
    Window window_;
    Renderer renderer_;
    Editor editor_;
    Camera camera_;
    Frame* frame_ = nullptr;
    Controls controls_;
    TickClock clock_;
    Readout readout_;
    std::optional<glm::dvec2> dragged_from_;
    double alpha_ = 1;
    bool stroking_ = false;
    bool panel_shown_ = true;
    bool asking_to_close_ = false;
    bool closed_ = false;
};

}  // namespace laige::cli
