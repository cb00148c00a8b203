#pragma once

#include <optional>
#include <string>

#include "commands.hpp"
#include "laige/renderer.hpp"
#include "laige/tick_clock.hpp"
#include "laige/world.hpp"
#include "viewer/editor.hpp"
#include "viewer/edits_store.hpp"
#include "viewer/panels.hpp"
#include "viewer/reloader.hpp"
#include "viewer/window.hpp"

namespace laige::cli {

/// Turns input into camera moves and edits, and draws the result.
class Viewer {
public:
    Viewer(Window& window, Reloader& reloader, Exhibit first, const ViewFlags& flags);

    /// Returns when the window is closed or the process is asked to end.
    void run();

private:
    World& world() const { return exhibit_.stage->world(); }

    /// Carries over all that the user has set. Names stand in for ids, which a bake may change.
    void replace_exhibit(Exhibit next);
    std::string stray_edits() const;

    void handle(const Event& event);
    void handle_answer_to_closing(int key);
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
    void follow_cursor();
    void draw();

    Window& window_;
    Reloader& reloader_;
    Exhibit exhibit_;
    EditsStore store_;
    std::optional<Colour> background_;  ///< In place of the scene's.
    Editor editor_;
    Camera camera_;
    Frame* frame_ = nullptr;
    Controls controls_;
    TickClock clock_;
    std::optional<double> rig_zoom_;  ///< What the user chose for the scene's camera.
    Readout readout_;
    std::optional<glm::dvec2> dragged_from_;
    std::optional<int> shortcut_key_;  ///< It does not pan until it is let go, even if Ctrl is let go first.
    double alpha_ = 1;
    bool stroking_ = false;
    bool panel_shown_ = true;
    bool asking_to_close_ = false;
    bool closed_ = false;
};

}  // namespace laige::cli
