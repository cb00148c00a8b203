#include "pack_view.hpp"

#include "gl_loader.hpp"
#include "view_light.hpp"
#include "viewing/cameras.hpp"
#include "words.hpp"

namespace laige::web {
namespace {

World world_of(std::span<const std::byte> bytes, const cli::ViewSettings& settings, const EditsFile& edits) {
    const Pack pack = Pack::from_memory(bytes).value();
    or_throw(pack.verify_all());
    return starting_world(pack, settings.scene, edits);
}

/// So that the art stays sharp in a window of any size, wherever it is dragged.
Camera on_whole_pixels(const Projection& projection, Camera camera) {
    const glm::dvec2 corner =
        projection.to_pixels({camera.center, 0}) * camera.zoom - glm::dvec2(camera.viewport) / 2.0;
    camera.center += projection.to_ground((glm::round(corner) - corner) / camera.zoom);
    return camera;
}

}  // namespace

PackView::PackView(std::vector<std::byte> bytes, const cli::ViewSettings& settings, const EditsFile& edits,
                   glm::ivec2 viewport, double density)
    : bytes_(std::move(bytes)),
      world_(world_of(bytes_, settings, edits)),
      renderer_(Renderer::create(world_.pack(), load_gl_function).value()),
      background_(settings.background),
      light_(settings.light),
      as_rendered_(settings.size.has_value()) {
    world_.tick(settings.tick);
    apply_light(world_, light_);
    following_ = !settings.size && cli::opens_following(world_.scene(), settings);
    camera_ = settings.size ? cli::picture_camera(world_, settings)
                            : cli::opening_camera(world_, settings, viewport, density);
}

Result<DrawList> PackView::build() {
    const bool is_exact = following_ || as_rendered_;
    frame_ = &world_.begin_frame(
        is_exact ? camera_ : on_whole_pixels(world_.projection().at_turn(camera_.turn), camera_), alpha_);
    return frame_->build();
}

void PackView::draw(glm::ivec2 viewport, double seconds) {
    if (seconds > 0) {
        world_.tick(clock_.advance(seconds));
        alpha_ = clock_.alpha();
    }
    camera_.viewport = viewport;
    if (following_) camera_ = world_.camera().view(viewport, alpha_);
    auto list = build();
    // Too many tiles are in view.
    while (!list && list.error().code == ErrorCode::budget && camera_.zoom < max_zoom) {
        zoom_about(glm::dvec2(viewport) / 2.0, 2);
        list = build();
    }
    renderer_.draw(list, {.background = background_}).value();
    drawn_ = *list;
}

void PackView::take_camera() {
    following_ = as_rendered_ = false;
    camera_ = cli::turned_and_cut(world_, {camera_.center, camera_.zoom, camera_.viewport});
}

void PackView::pan(glm::dvec2 pixels) {
    take_camera();
    camera_.center += world_.projection().at_turn(camera_.turn).to_ground(pixels / camera_.zoom);
}

void PackView::zoom_about(glm::dvec2 screen, double factor) {
    take_camera();
    cli::zoom_camera(world_.projection(), camera_, screen, std::clamp(camera_.zoom * factor, min_zoom, max_zoom));
}

void PackView::fit(double density) {
    take_camera();
    cli::fit_scene(world_, camera_, density);
}

void PackView::turn_and_cut(int quarters, int steps) {
    cli::ViewSettings change;
    if (world_.supports_turns()) change.turn = cli::turn_after(world_, quarters);
    if (steps != 0) change.cut = cli::cut_after(world_, steps);
    or_throw(cli::turn_and_cut(world_, change));
    camera_ = cli::turned_and_cut(world_, camera_);
}

void PackView::show_light(bool on) {
    light_.on = on;
    apply_light(world_, light_);
}

std::string PackView::describe(glm::dvec2 screen) {
    const auto hit = frame_->pick(glm::floor(screen) + 0.5);
    if (!hit) return "Nothing";
    if (hit->kind == Hit::Kind::tile) {
        return "Cell " + std::to_string(hit->cell.x) + ", " + std::to_string(hit->cell.y) + " of " +
               std::string(world_.name(hit->tilemap)) + ": height " + std::to_string(hit->height) + ", " +
               cli::word_for(hit->face) + " face";
    }
    const std::string_view name = world_.objects().get(hit->object).value().name;
    return "Object " + (name.empty() ? "number " + std::to_string(index_of(hit->object)) : std::string(name));
}

}  // namespace laige::web
