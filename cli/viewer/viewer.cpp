#include "viewer/viewer.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <csignal>

#include <fmt/format.h>
#include <glm/common.hpp>

#include "failure.hpp"
#include "viewer/error_panel.hpp"
#include "viewer/overlays.hpp"

namespace laige::cli {
namespace {

using Clock = std::chrono::steady_clock;

constexpr double frame_seconds = 1.0 / 60;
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

}  // namespace

Viewer::Viewer(Window& window, Reloader& reloader, Exhibit first, const ViewFlags& flags)
    : window_(window),
      reloader_(reloader),
      exhibit_(std::move(first)),
      store_(flags.input, flags.edits, exhibit_.stage->edits()),
      background_(flags.background),
      editor_(world()),
      clock_(world().scene().tick_rate),
      rig_zoom_(flags.zoom) {
    controls_.layers = layers_in_use(world());
    controls_.paused = flags.tick > 0;
    controls_.following = world().scene().camera.given && !flags.center;
    if (flags.zoom) world().camera().set_zoom(*flags.zoom);
    camera_.viewport = window_.framebuffer_size();
    if (!controls_.following && (!flags.center || !flags.zoom)) fit();
    camera_.center = flags.center.value_or(camera_.center);
    camera_.zoom = flags.zoom.value_or(camera_.zoom);
}

void Viewer::run() {
    if (const std::filesystem::path kept = store_.left_over(); !kept.empty()) {
        readout_.message = "an earlier run left unsaved edits; see them with --edits " + printable(kept.string());
        fmt::print(stderr, "{}\n", readout_.message);
    }
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) std::signal(signal, [](int) { interrupted = 1; });
    while (!closed_ && interrupted == 0) {
        const Clock::time_point start = Clock::now();
        if (auto next = reloader_.poll(world().ticks())) replace_exhibit(std::move(*next));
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

void Viewer::replace_exhibit(Exhibit next) {
    World& fresh = next.stage->world();
    editor_.move_to(fresh);
    fresh.tick(static_cast<std::uint32_t>(world().ticks() - fresh.ticks()));
    if (rig_zoom_) fresh.camera().set_zoom(*rig_zoom_);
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
    // The old pack's bytes must outlast its renderer, which assignment would not see to.
    std::swap(exhibit_, next);
    fmt::print(stderr, "{}", stray_edits());
}

std::string Viewer::stray_edits() const {
    return exhibit_.stage->refused_edits().report() + editor_.report_strays();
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
    const auto bounds = require(world().bounds());
    if (!bounds) return;
    const glm::dvec2 room = glm::dvec2(glm::max(camera_.viewport, 1)) / (bounds->max - bounds->min);
    const double zoom = std::clamp(std::min(room.x, room.y), 0.25, 2 * window_.content_scale());
    camera_.zoom = std::exp2(std::floor(std::log2(zoom)));
    camera_.center = world().projection().to_ground(glm::round((bounds->min + bounds->max) / 2.0));
}

void Viewer::pan(glm::dvec2 pixels) {
    controls_.following = false;
    camera_.center += world().projection().to_ground(pixels / camera_.zoom);
}

/// Two notches double the zoom, so whole zooms stay within reach.
void Viewer::zoom_about(glm::dvec2 screen, double notches) {
    if (controls_.following) {
        rig_zoom_ = std::exp2(std::log2(camera_.zoom) + notches / (world().camera().settings().snap > 0 ? 1 : 2));
        world().camera().set_zoom(*rig_zoom_);
        return;
    }
    const glm::dvec2 before = View(world().projection(), camera_).screen_to_world(screen);
    camera_.zoom = std::clamp(std::exp2(std::log2(camera_.zoom) + notches / 2), farthest_zoom, nearest_zoom);
    camera_.center += before - View(world().projection(), camera_).screen_to_world(screen);
}

Result<DrawList> Viewer::build() {
    const glm::ivec2 size = window_.framebuffer_size();
    controls_.following = controls_.following && world().scene().camera.given;
    camera_ = controls_.following ? world().camera().view(size, alpha_) : Camera{camera_.center, camera_.zoom, size};
    frame_ = &world().begin_frame(camera_, alpha_);
    return frame_->build();
}

std::optional<Target> Viewer::target_at(glm::dvec2 screen) {
    const std::vector<ListedTilemap> tilemaps = world().tilemaps();
    if (tilemaps.empty()) return std::nullopt;
    // Painting goes by the cell under the cursor, whatever stands there; the other tools go by the tile that shows.
    const bool by_tilemap = controls_.brush.tool != Tool::paint;
    const auto hit = frame_->pick(
        screen, {.objects = false, .sprites = false, .tilemap = by_tilemap ? controls_.brush.tilemap : std::nullopt});
    Target target{controls_.brush.tilemap.value_or(hit ? hit->tilemap : tilemaps.front().id),
                  hit ? hit->cell : View(world().projection(), camera_).grid_pick(screen)};
    const auto ground = std::ranges::find(tilemaps, TilemapKind::ground, &ListedTilemap::kind);
    if ((controls_.brush.tool == Tool::raise || controls_.brush.tool == Tool::lower) &&
        tilemaps[index_of(target.tilemap)].follows_ground && ground != tilemaps.end())
        target.tilemap = ground->id;
    const auto cell = world().cell(target.tilemap, target.cell);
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
    if (const auto cell = world().cell(hit->tilemap, hit->cell); cell && cell->tile != no_tile)
        controls_.brush = {Tool::paint, cell->tile, controls_.brush.tilemap};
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
    std::string errors = reloader_.errors();
    // A pack that is copied over in place reads as damaged until it has been opened again.
    if (!list && list.error().code == ErrorCode::damaged) {
        show_blank();
        errors += printable(list.error().message) + "\n";
    } else {
        const Colour background = over_grey(background_.value_or(world().scene().background));
        readout_.stats = require(exhibit_.renderer.draw(list, {.background = background}));
        show_overlays(world(), *list, controls_.overlays, window_.pixel_ratio());
        follow_cursor();
    }
    show_errors(errors, stray_edits());
    if (panel_shown_) act(show_side_panel(world(), camera_, readout_, store_.unsaved(), controls_));
    act(show_close_question(asking_to_close_, store_.path().string(), readout_.message));
    window_.present();
    readout_.frame_ms = std::lerp(readout_.frame_ms, 1000 * seconds_since(start), 0.1);
    window_.set_title(fmt::format("{}{} - laige", store_.unsaved() ? "*" : "",
                                  printable(world().pack().tables().text(world().scene().name))));
}

}  // namespace laige::cli
