#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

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
    /// `first` is at tick 0, and has none of the edits.
    Viewer(Window& window, Reloader& reloader, Exhibit first, const ViewFlags& flags);

    /// Returns when the window is closed or the process is asked to end.
    void run();

private:
    World& world() const { return exhibit_.stage->world(); }

    /// Carries over all that the user has set. Names stand in for ids, which a bake may change.
    void replace_stage(std::unique_ptr<Stage> next);

    void handle(const Event& event);
    void handle_answer_to_closing(int key);
    void handle_key(const Event& event);
    void handle_shortcut(const Event& event);
    void handle_switch(const Event& event);
    void act(Action action);

    void read_edits_file();
    void report_left_over();
    void record_edits();
    void save();
    void keep_unsaved_edits();

    void pass_time(double seconds);
    void fit();
    void change_view(const ViewSettings& change);
    void pan(glm::dvec2 pixels);
    void pan_with_keys(double seconds);
    void zoom_about(glm::dvec2 screen, double notches);

    void update_light();
    Result<DrawList> build();
    std::optional<Target> target_at(glm::dvec2 screen);
    void use_tool(glm::dvec2 screen);
    std::vector<Target> targets_along(glm::dvec2 from, glm::dvec2 to);
    void take_tile();
    void follow_cursor();
    void draw();

    Window& window_;
    Reloader& reloader_;
    Exhibit exhibit_;
    std::filesystem::path input_;
    EditsStore store_;
    std::optional<Colour> background_;  ///< In place of the scene's.
    Editor editor_;
    Camera camera_;
    Frame* frame_ = nullptr;
    Controls controls_;
    TickClock clock_;
    std::optional<double> rig_zoom_;            ///< What the user chose for the scene's camera.
    ViewSettings chosen_view_;                  ///< And its turn and cut.
    std::optional<LightSettings> world_light_;  ///< What the world has; none once its cells or its scene change.
    Readout readout_;
    std::optional<glm::dvec2> dragged_from_;
    std::optional<glm::dvec2>
        stroked_to_;                   ///< While a tool is in use: the point of the plane z = 0 that it has reached.
    std::optional<int> shortcut_key_;  ///< It does not pan until it is let go, even if Ctrl is let go first.
    double alpha_ = 1;
    bool panel_shown_ = true;
    bool asking_to_close_ = false;
    bool closed_ = false;
};

}  // namespace laige::cli
