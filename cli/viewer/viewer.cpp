#include "viewer/viewer.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <csignal>

#include <GLFW/glfw3.h>
#include <fmt/format.h>
#include <glm/common.hpp>

#include "failure.hpp"
#include "viewer/overlays.hpp"

namespace laige::cli {
namespace {

using Clock = std::chrono::steady_clock;

constexpr double frame_seconds = 1.0 / 60;
constexpr double key_pan_speed = 700;
constexpr double farthest_zoom = 1.0 / 64;
constexpr double nearest_zoom = 64;

volatile std::sig_atomic_t interrupted = 0;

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

glm::dvec2 arrow_of(int key) {
    return {int{key == GLFW_KEY_RIGHT} - int{key == GLFW_KEY_LEFT},
            int{key == GLFW_KEY_DOWN} - int{key == GLFW_KEY_UP}};
}

}  // namespace

Viewer::Viewer(World& world, EditsStore& store, const ViewFlags& flags)
    : world_(world),
      store_(store),
      background_(over_grey(flags.background.value_or(world.scene().background))),
      window_(flags.size),
      renderer_(require(Renderer::create(world.pack(), Window::loader()))),
      editor_(world),
      clock_(world.scene().tick_rate) {
    controls_.layers = layers_in_use(world);
    controls_.paused = flags.tick > 0;
    controls_.following = world.scene().camera.given && !flags.center;
    if (flags.zoom) world.camera().set_zoom(*flags.zoom);
    camera_.viewport = window_.framebuffer_size();
    if (!controls_.following && (!flags.center || !flags.zoom)) fit();
    camera_.center = flags.center.value_or(camera_.center);
    camera_.zoom = flags.zoom.value_or(camera_.zoom);
}

void Viewer::run() {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) std::signal(signal, [](int) { interrupted = 1; });
    while (!closed_ && interrupted == 0) {
        const Clock::time_point start = Clock::now();
        draw();
        for (const Event& event : window_.wait_for_events(frame_seconds - seconds_since(start))) handle(event);
        pan_with_keys(std::min(seconds_since(start), 0.1));
        pass_time(seconds_since(start));
    }
    if (closed_) return;
    editor_.finish_stroke();
    if (const auto kept = store_.update(editor_.net_edits()); !kept) {
        fmt::print("{}", format_edits(editor_.net_edits()));
        throw Failure(kept.error().message + "; the unsaved edits are printed above");
    }
    if (store_.unsaved())
        fmt::print(stderr, "unsaved edits are kept in {}\n", printable(store_.recovery_path().string()));
}

void Viewer::handle(const Event& event) {
    // The cursor is on a pixel's corner, and the pixel shows its middle.
    const glm::dvec2 pixel = glm::floor(event.at) + 0.5;
    switch (event.kind) {
        case Event::Kind::press:
            stroking_ = event.code == GLFW_MOUSE_BUTTON_LEFT && controls_.brush.tool != Tool::pan;
            dragged_from_ = stroking_ ? std::nullopt : std::optional(event.at);
            if (stroking_) use_tool(pixel);
            break;
        case Event::Kind::move:
            if (dragged_from_) pan(std::exchange(*dragged_from_, event.at) - event.at);
            if (stroking_) use_tool(pixel);
            break;
        case Event::Kind::release:
            dragged_from_.reset();
            stroking_ = false;
            if (editor_.finish_stroke()) record_edits();
            break;
        case Event::Kind::wheel:
            zoom_about(event.at, event.wheel);
            break;
        case Event::Kind::key:
            handle_key(event);
            break;
        case Event::Kind::close:
            stroking_ = false;
            if (editor_.finish_stroke()) record_edits();
            (store_.unsaved() ? asking_to_close_ : closed_) = true;
            break;
    }
}

void Viewer::handle_shortcut(const Event& event) {
    if (event.code == GLFW_KEY_Z) act(event.shift ? Action::redo : Action::undo);
    if (event.code == GLFW_KEY_Y) act(Action::redo);
    if (event.code == GLFW_KEY_S) act(Action::save);
    if (event.code == GLFW_KEY_Q) handle({.kind = Event::Kind::close});
}

void Viewer::handle_key(const Event& event) {
    const int key = event.code;
    if (asking_to_close_) {
        if (key == GLFW_KEY_ENTER || key == GLFW_KEY_KP_ENTER) act(Action::save_and_close);
        if (key == GLFW_KEY_DELETE) act(Action::discard_and_close);
        if (key == GLFW_KEY_ESCAPE) act(Action::keep_editing);
        return;
    }
    if (event.control) {
        handle_shortcut(event);
        return;
    }
    const std::uint32_t tiles = std::max(1U, world_.scene().tiles.count);
    const std::uint32_t next_tilemap = controls_.brush.tilemap ? index_of(*controls_.brush.tilemap) + 1 : 0;
    switch (key) {
        case GLFW_KEY_LEFT_BRACKET:
        case GLFW_KEY_RIGHT_BRACKET:
            controls_.brush.tile =
                TileId{(index_of(controls_.brush.tile) + (key == GLFW_KEY_LEFT_BRACKET ? tiles - 1 : 1)) % tiles};
            break;
        case GLFW_KEY_TAB:
            controls_.brush.tilemap.reset();
            if (next_tilemap < world_.scene().tilemaps.count) controls_.brush.tilemap = TilemapId{next_tilemap};
            break;
        case GLFW_KEY_EQUAL:
        case GLFW_KEY_KP_ADD:
        case GLFW_KEY_MINUS:
        case GLFW_KEY_KP_SUBTRACT:
            zoom_about(glm::dvec2(camera_.viewport) / 2.0, key == GLFW_KEY_EQUAL || key == GLFW_KEY_KP_ADD ? 1 : -1);
            break;
        case GLFW_KEY_I:
            take_tile();
            break;
        case GLFW_KEY_HOME:
            fit();
            break;
        case GLFW_KEY_PERIOD:
            act(Action::step);
            break;
        default:
            handle_switch(event);
            // A tap shorter than a frame is never seen held.
            if (arrow_of(key) != glm::dvec2(0) && !window_.held(key)) pan(arrow_of(key) * 32.0);
    }
}

void Viewer::handle_switch(const Event& event) {
    Overlays& overlays = controls_.overlays;
    for (const auto& [key, on] : {std::pair(GLFW_KEY_F1, &panel_shown_), std::pair(GLFW_KEY_SPACE, &controls_.paused),
                                  std::pair(GLFW_KEY_F, &controls_.following), std::pair(GLFW_KEY_G, &overlays.grid),
                                  std::pair(GLFW_KEY_C, &overlays.chunks), std::pair(GLFW_KEY_P, &overlays.pivots),
                                  std::pair(GLFW_KEY_O, &overlays.order)}) {
        if (event.code == key) *on = !*on;
    }
    if (event.code < GLFW_KEY_1 || event.code > GLFW_KEY_9) return;
    const auto number = static_cast<std::size_t>(event.code - GLFW_KEY_1);
    if (!event.shift && number <= index_of(Tool::erase)) controls_.brush.tool = static_cast<Tool>(number);
    if (event.shift && number < controls_.layers.size())
        world_.show_layer(controls_.layers[number], !world_.is_shown(controls_.layers[number]));
}

void Viewer::pass_time(double seconds) {
    if (!controls_.paused) world_.tick(clock_.advance(seconds));
    alpha_ = controls_.paused ? 1 : clock_.alpha();
}

void Viewer::act(Action action) {
    if (action == Action::step) {
        controls_.paused = true;
        world_.tick();
    }
    if ((action == Action::undo && editor_.undo()) || (action == Action::redo && editor_.redo())) record_edits();
    if (action == Action::save || action == Action::save_and_close) save();
    if (action == Action::save_and_close) closed_ = !store_.unsaved();
    if (action == Action::keep_editing) asking_to_close_ = false;
    if (action == Action::discard_and_close) {
        store_.drop_recovery();
        closed_ = true;
    }
}

void Viewer::save() {
    if (editor_.finish_stroke()) record_edits();
    const auto saved = store_.save();
    readout_.message = saved ? "saved " + printable(store_.path().string()) : saved.error().message;
    fmt::print(stderr, "{}\n", readout_.message);
}

void Viewer::record_edits() {
    const auto kept = store_.update(editor_.net_edits());
    readout_.message = kept ? "" : kept.error().message;
}

/// The largest power of two that shows the whole scene, within reason.
void Viewer::fit() {
    controls_.following = false;
    const auto bounds = require(world_.bounds());
    if (!bounds) return;
    const glm::dvec2 room = glm::dvec2(glm::max(camera_.viewport, 1)) / (bounds->max - bounds->min);
    const double zoom = std::clamp(std::min(room.x, room.y), 0.25, 2 * window_.content_scale());
    camera_.zoom = std::exp2(std::floor(std::log2(zoom)));
    camera_.center = world_.projection().to_ground(glm::round((bounds->min + bounds->max) / 2.0));
}

void Viewer::pan(glm::dvec2 pixels) {
    controls_.following = false;
    camera_.center += world_.projection().to_ground(pixels / camera_.zoom);
}

void Viewer::pan_with_keys(double seconds) {
    if (asking_to_close_ || window_.held(GLFW_KEY_LEFT_CONTROL) || window_.held(GLFW_KEY_RIGHT_CONTROL)) return;
    const double pixels = std::round(key_pan_speed * window_.content_scale() * seconds);
    for (const auto& [arrow, letter] : {std::pair(GLFW_KEY_UP, GLFW_KEY_W), std::pair(GLFW_KEY_LEFT, GLFW_KEY_A),
                                        std::pair(GLFW_KEY_DOWN, GLFW_KEY_S), std::pair(GLFW_KEY_RIGHT, GLFW_KEY_D)}) {
        if (window_.held(arrow) || window_.held(letter)) pan(arrow_of(arrow) * pixels);
    }
}

/// Two notches double the zoom, so whole zooms stay within reach.
void Viewer::zoom_about(glm::dvec2 screen, double notches) {
    if (controls_.following) {
        world_.camera().set_zoom(
            std::exp2(std::log2(camera_.zoom) + notches / (world_.camera().settings().snap > 0 ? 1 : 2)));
        return;
    }
    const glm::dvec2 before = View(world_.projection(), camera_).screen_to_world(screen);
    camera_.zoom = std::clamp(std::exp2(std::log2(camera_.zoom) + notches / 2), farthest_zoom, nearest_zoom);
    camera_.center += before - View(world_.projection(), camera_).screen_to_world(screen);
}

Result<DrawList> Viewer::build() {
    const glm::ivec2 size = window_.framebuffer_size();
    controls_.following = controls_.following && world_.scene().camera.given;
    camera_ = controls_.following ? world_.camera().view(size, alpha_) : Camera{camera_.center, camera_.zoom, size};
    frame_ = &world_.begin_frame(camera_, alpha_);
    return frame_->build();
}

std::optional<Target> Viewer::target_at(glm::dvec2 screen) {
    if (world_.scene().tilemaps.count == 0) return std::nullopt;
    // Painting goes by the cell under the cursor, whatever stands there; the other tools go by the tile that shows.
    const bool by_tilemap = controls_.brush.tool != Tool::paint;
    const auto hit = frame_->pick(
        screen, {.objects = false, .sprites = false, .tilemap = by_tilemap ? controls_.brush.tilemap : std::nullopt});
    Target target{controls_.brush.tilemap.value_or(hit ? hit->tilemap : TilemapId{0}),
                  hit ? hit->cell : View(world_.projection(), camera_).grid_pick(screen)};
    const auto tilemaps = slice(world_.pack().tables().tilemaps, world_.scene().tilemaps);
    const auto ground = std::ranges::find(tilemaps, TilemapKind::ground, &TilemapRecord::kind);
    if ((controls_.brush.tool == Tool::raise || controls_.brush.tool == Tool::lower) &&
        tilemaps[index_of(target.tilemap)].follows() && ground != tilemaps.end())
        target.tilemap = TilemapId{static_cast<std::uint32_t>(ground - tilemaps.begin())};
    const auto cell = world_.cell(target.tilemap, target.cell);
    if (!cell) return std::nullopt;
    target.height = cell->height;
    return target;
}

void Viewer::use_tool(glm::dvec2 screen) {
    // Earlier events of this frame may have moved the camera or the ground.
    const auto target = build() ? target_at(screen) : std::nullopt;
    if (!target) return;
    if (const auto applied = editor_.apply(controls_.brush.tool, target->tilemap, target->cell, controls_.brush.tile);
        !applied)
        readout_.message = printable(applied.error().message);
}

void Viewer::take_tile() {
    const auto cursor = window_.cursor();
    const auto hit =
        cursor ? frame_->pick(*cursor, {.objects = false, .tilemap = controls_.brush.tilemap}) : std::nullopt;
    if (!hit) return;
    if (const auto cell = world_.cell(hit->tilemap, hit->cell); cell && cell->tile != no_tile)
        controls_.brush = {Tool::paint, cell->tile, controls_.brush.tilemap};
}

void Viewer::draw() {
    const Clock::time_point start = Clock::now();
    auto list = build();
    while (!list && list.error().code == ErrorCode::budget && camera_.zoom < nearest_zoom) {
        readout_.message = "too many tiles to zoom out further";
        controls_.following = false;
        camera_.zoom *= 2;
        list = build();
    }
    readout_.build_ms = std::lerp(readout_.build_ms, 1000 * seconds_since(start), 0.1);
    readout_.stats = require(renderer_.draw(list, {.background = background_}));

    Window::begin_panels();
    show_overlays(world_, *list, controls_.overlays, window_.pixel_ratio());
    readout_.hovered.reset();
    if (const auto cursor = window_.cursor()) {
        const glm::dvec2 pixel = glm::floor(*cursor) + 0.5;
        readout_.hovered = frame_->pick(pixel);
        if (const auto target = target_at(pixel))
            show_highlight(View(world_.projection(), camera_), *target, window_.pixel_ratio());
    }
    if (panel_shown_) act(show_side_panel(world_, camera_, readout_, store_.unsaved(), controls_));
    act(show_close_question(asking_to_close_, store_.path().string(), readout_.message));
    window_.present();
    readout_.frame_ms = std::lerp(readout_.frame_ms, 1000 * seconds_since(start), 0.1);
    window_.set_title(fmt::format("{}{} - laige", store_.unsaved() ? "*" : "",
                                  printable(world_.pack().tables().text(world_.scene().name))));
}

}  // namespace laige::cli
