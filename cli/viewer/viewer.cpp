#include "viewer/viewer.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>

#include <fmt/format.h>
#include <glm/common.hpp>

#include "failure.hpp"
#include "system.hpp"
#include "viewer/error_panel.hpp"
#include "viewer/overlays.hpp"

namespace laige::cli {
namespace {

using Clock = std::chrono::steady_clock;

constexpr double frame_seconds = 1.0 / 60;
constexpr double farthest_zoom = 1.0 / 64;
constexpr double nearest_zoom = 64;

double seconds_since(Clock::time_point start) {
    return std::chrono::duration<double>(Clock::now() - start).count();
}

/// A window has nothing behind it to show through.
Colour over_grey(Colour colour) {
    constexpr std::uint8_t grey = 40;
    const auto level = [&](std::uint8_t value) {
        return static_cast<std::uint8_t>(scale_channel(value, colour.a) + scale_channel(grey, 255 - colour.a));
    };
    return {level(colour.r), level(colour.g), level(colour.b), 255};
}

}  // namespace

Viewer::Viewer(Window& window, Reloader& reloader, Exhibit first, const ViewFlags& flags)
    : window_(window),
      reloader_(reloader),
      exhibit_(std::move(first)),
      input_(flags.input),
      store_(flags.input),
      background_(flags.background),
      editor_(world()),
      clock_(world().scene().tick_rate),
      rig_zoom_(flags.zoom),
      chosen_view_(flags) {
    store_.choose(exhibit_.stage->edits_file());
    read_edits_file();
    world().tick(flags.tick);
    controls_.layers = layers_in_use(world());
    controls_.light = flags.light;
    controls_.paused = flags.tick > 0;
    controls_.following = opens_following(world().scene(), flags);
    camera_ = opening_camera(world(), flags, window_.framebuffer_size(), window_.content_scale());
}

void Viewer::run() {
    report_left_over();
    catch_interruptions();
    while (!closed_ && !was_interrupted()) {
        const Clock::time_point start = Clock::now();
        if (auto next = reloader_.poll(world().ticks(), exhibit_.renderer)) replace_stage(std::move(next));
        if (store_.is_stale()) read_edits_file();
        draw();
        for (const Event& event : window_.wait_for_events(frame_seconds - seconds_since(start))) handle(event);
        pan_with_keys(std::min(seconds_since(start), 0.1));
        pass_time(seconds_since(start));
    }
    if (!closed_) keep_unsaved_edits();
}

void Viewer::replace_stage(std::unique_ptr<Stage> next) {
    World& fresh = next->world();
    editor_.move_to(fresh);
    fresh.tick(static_cast<std::uint32_t>(world().ticks() - fresh.ticks()));
    if (rig_zoom_) fresh.camera().set_zoom(*rig_zoom_);
    if (!turn_and_cut(fresh, chosen_view_)) chosen_view_ = {};
    if (fresh.scene().tick_rate != world().scene().tick_rate) clock_ = TickClock(fresh.scene().tick_rate);
    for (int layer = min_layer; layer <= max_layer; ++layer) fresh.show_layer(layer, world().is_shown(layer));
    controls_.layers = layers_in_use(fresh);

    Brush& brush = controls_.brush;
    brush.tile = fresh.tile(world().name(brush.tile)).value_or(TileId{0});
    if (brush.tilemap) {
        const auto same = fresh.tilemap(world().name(*brush.tilemap));
        brush.tilemap = same ? std::optional(*same) : std::nullopt;
    }
    frame_ = nullptr;
    world_light_.reset();
    exhibit_.stage = std::move(next);
    fmt::print(stderr, "{}", editor_.report_strays());
    store_.choose(exhibit_.stage->edits_file());
    read_edits_file();
}

void Viewer::pass_time(double seconds) {
    if (!controls_.paused) world().tick(clock_.advance(seconds));
    alpha_ = controls_.paused ? 1 : clock_.alpha();
}

void Viewer::act(Action action) {
    if (action == Action::step) {
        controls_.paused = true;
        world().tick();
    }
    if ((action == Action::undo && editor_.undo()) || (action == Action::redo && editor_.redo())) record_edits();
    if (action == Action::turn_left) change_view({.turn = turn_after(world(), -1)});
    if (action == Action::turn_right) change_view({.turn = turn_after(world(), 1)});
    if (action == Action::lower_cut) change_view({.cut = cut_after(world(), -1)});
    if (action == Action::raise_cut) change_view({.cut = cut_after(world(), 1)});
    if (action == Action::save || action == Action::save_and_close) save();
    if (action == Action::save_and_close) closed_ = !store_.unsaved();
    if (action == Action::keep_editing) asking_to_close_ = false;
    if (action == Action::discard_and_close) {
        store_.drop_recovery();
        closed_ = true;
    }
}

void Viewer::fit() {
    controls_.following = false;
    fit_scene(world(), camera_, window_.content_scale());
}

void Viewer::change_view(const ViewSettings& change) {
    const auto changed = turn_and_cut(world(), change);
    readout_.message = changed ? "" : printable(changed.error().message);
    if (changed && change.turn) chosen_view_.turn = change.turn;
    if (changed && change.cut) chosen_view_.cut = change.cut;
    camera_ = turned_and_cut(world(), camera_);
}

void Viewer::pan(glm::dvec2 pixels) {
    controls_.following = false;
    camera_.center += world().projection().at_turn(camera_.turn).to_ground(pixels / camera_.zoom);
}

/// Two notches double the zoom, so whole zooms stay within reach.
void Viewer::zoom_about(glm::dvec2 screen, double notches) {
    if (controls_.following) {
        rig_zoom_ = std::exp2(std::log2(camera_.zoom) + notches / (world().camera().settings().snap > 0 ? 1 : 2));
        world().camera().set_zoom(*rig_zoom_);
        return;
    }
    const double zoom = std::clamp(std::exp2(std::log2(camera_.zoom) + notches / 2), farthest_zoom, nearest_zoom);
    zoom_camera(world().projection(), camera_, screen, zoom);
}

/// It can fail only for a damaged pack, which the frame reports.
void Viewer::update_light() {
    if (world_light_ != controls_.light && set_light(world(), controls_.light)) world_light_ = controls_.light;
}

Result<DrawList> Viewer::build() {
    const glm::ivec2 size = window_.framebuffer_size();
    controls_.following = controls_.following && world().scene().camera.given;
    camera_ = controls_.following ? world().camera().view(size, alpha_)
                                  : turned_and_cut(world(), {camera_.center, camera_.zoom, size});
    frame_ = &world().begin_frame(camera_, alpha_);
    return frame_->build();
}

void Viewer::follow_cursor() {
    const auto cursor = window_.cursor();
    if (!cursor) return;
    const glm::dvec2 pixel = glm::floor(*cursor) + 0.5;
    readout_.hovered = frame_->pick(pixel);
    if (const auto target = target_at(pixel))
        show_highlight(View(world().projection(), camera_), *target, window_.pixel_ratio());
}

void Viewer::draw() {
    const Clock::time_point start = Clock::now();
    update_light();
    auto list = build();
    while (!list && list.error().code == ErrorCode::budget && camera_.zoom < nearest_zoom) {
        readout_.message = "too many tiles to zoom out further";
        controls_.following = false;
        camera_.zoom *= 2;
        list = build();
    }
    readout_.build_ms = std::lerp(readout_.build_ms, 1000 * seconds_since(start), 0.1);

    Window::begin_panels();
    readout_.hovered.reset();
    std::string errors = reloader_.errors() + store_.errors();
    // A pack that is copied over in place reads as damaged until it has been opened again.
    if (!list && list.error().code == ErrorCode::damaged) {
        show_blank();
        errors += printable(list.error().message) + "\n";
    } else {
        const Colour background = over_grey(background_.value_or(world().scene().background));
        readout_.stats = require(exhibit_.renderer->draw(list, {.background = background}));
        readout_.built = list->stats;
        show_overlays(world(), *list, controls_.overlays, window_.pixel_ratio());
        follow_cursor();
    }
    show_errors(errors, editor_.report_strays());
    if (panel_shown_) act(show_side_panel(world(), camera_, readout_, store_.unsaved(), controls_));
    act(show_close_question(asking_to_close_, store_.path().string(), readout_.message));
    window_.present();
    readout_.frame_ms = std::lerp(readout_.frame_ms, 1000 * seconds_since(start), 0.1);
    window_.set_title(fmt::format("{}{} - laige", store_.unsaved() ? "*" : "",
                                  printable(world().pack().tables().text(world().scene().name))));
}

}  // namespace laige::cli
