#include "screen.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include <glm/common.hpp>

namespace starfall {
namespace {

// The frames of the sprites `markers` and `icons`.
constexpr std::uint32_t corners = 0, ring = 1;
constexpr std::uint32_t star_icon = 0, earth_icon = 1, arrow_icon = 2;

constexpr laige::Colour white{};
constexpr laige::Colour gold{255, 224, 131};
constexpr laige::Colour amber{240, 140, 50};
constexpr laige::Colour unlit{110, 130, 255, 90};

constexpr float top_bar = 22;
constexpr float bottom_bar = 14;
constexpr std::string_view controls =
    "Click: walk   Right click: dig   Shift-click: raise   Wheel: zoom   F5: save   F9: load";

}  // namespace

Screen::Screen(Game& game)
    : game_(game),
      world_(game.world()),
      hero_(world_.sprite("hero").value()),
      markers_(world_.sprite("markers").value()),
      icons_(world_.sprite("icons").value()),
      glint_(world_.sprite("glint").value()),
      bar_(world_.sprite("bar").value()),
      font_(world_.font("capitals").value()),
      stand_(world_.pack().clip(hero_, "stand").value()) {}

laige::Frame& Screen::compose(glm::ivec2 viewport, double alpha, std::optional<Target> pointed_at) {
    camera_ = world_.camera().view(viewport, alpha);
    frame_ = &world_.begin_frame(camera_, alpha);
    add_hero();
    add_markers(pointed_at);
    add_hud(pointed_at && !pointed_at->hint.empty() ? std::string(pointed_at->hint) : game_.message());
    return *frame_;
}

std::optional<Target> Screen::target_at(glm::dvec2 pixel) const {
    if (!frame_) return {};
    if (const auto hit = frame_->pick(pixel, {.tiles = false, .sprites = false})) {
        const laige::Object object = world_.objects().get(hit->object).value();
        if (object.type == "star") return Target{game_.terrain().spot_under(object.at), object.properties.text("hint")};
        if (object.name == "unlit" && game_.has_all_stars()) return Target{game_.door()};
    }
    const std::array floors{world_.tilemap("ground").value(), world_.tilemap("bridge").value(),
                            world_.tilemap("jetty").value()};
    if (const auto hit = frame_->pick(pixel, {.objects = false, .sprites = false, .tilemaps = floors}))
        return Target{{hit->cell, hit->tilemap == floors.front() ? Level::ground : Level::deck}};
    const Spot at_sea{view().grid_pick(pixel)};
    return game_.terrain().contains(at_sea.cell) ? std::optional(Target{at_sea}) : std::nullopt;
}

void Screen::add_hero() {
    const Walker& hero = game_.hero();
    frame_->add({.sprite = hero_,
                 .at = hero.at(),
                 .motion = hero.motion(),
                 .clip = hero.route().empty() ? stand_ : laige::none<laige::ClipId>,
                 // The nudge settles which of two directions a diagonal shows.
                 .direction = hero.direction() + glm::vec2(0.02F, 0.01F),
                 .id = hero_id});
}

void Screen::add_markers(const std::optional<Target>& pointed_at) {
    if (pointed_at) mark(pointed_at->spot, corners, white);
    if (!game_.hero().route().empty()) mark(game_.hero().route().back(), ring, white);
    for (const laige::ObjectId id : game_.stars_left()) {
        const laige::Object star = world_.objects().get(id).value();
        const Spot below = game_.terrain().spot_under(star.at);
        mark(below, ring, amber);
        // A thread of light ties a star in the air to its cell.
        for (int link = game_.terrain().height(below) * 2; link < static_cast<int>(star.at.z) * 2; ++link)
            frame_->add({.sprite = glint_, .at = {middle_of(below.cell), link / 2.0 + 0.25}, .tint = amber});
        point_to(star.at);
    }
    if (game_.has_all_stars() && !game_.has_won()) {
        const glm::vec3 door(middle_of(game_.door().cell), game_.terrain().height(game_.door()));
        const float bounce = std::abs(std::sin(static_cast<float>(world_.ticks() % 3600) / 10));
        mark(game_.door(), ring, amber);
        frame_->add({.sprite = icons_, .at = door + glm::vec3(0, 0, 0.7F + bounce / 2), .frame = arrow_icon});
        point_to(door);
    }
}

void Screen::mark(Spot spot, std::uint32_t frame, laige::Colour tint) {
    frame_->add({.sprite = markers_,
                 .at = {middle_of(spot.cell), std::max(game_.terrain().height(spot), 0)},
                 .frame = frame,
                 .scale = glm::vec2(std::numbers::sqrt2_v<float>),  // Half a tile's width then covers the cell.
                 .tint = tint,
                 .facing = laige::Facing::ground});
}

/// Shows an arrow at the edge of the screen, if the point is beyond it.
void Screen::point_to(glm::vec3 at) {
    const glm::vec2 half = hud_size() / 2.0F;
    const glm::vec2 way = glm::vec2(view().world_to_screen(at)) / hud_scale() - half;
    const glm::vec2 beyond = glm::abs(way) / (half - glm::vec2(12, top_bar + 12));
    if (const float share = std::max(beyond.x, beyond.y); share > 1.1F)
        show_icon(arrow_icon, half + way / share, white, std::atan2(-way.x, way.y));
}

void Screen::add_hud(std::string_view message) {
    write_on_bar(message, 0, top_bar, gold);
    write_on_bar(controls, hud_size().y - bottom_bar, bottom_bar, white);
    for (int star = 0; star < game_.star_count(); ++star)
        show_icon(star_icon, {12 + star * 17, 11}, star < game_.stars_found() ? white : unlit);
    for (int load = 0; load < Game::bag_size; ++load)
        show_icon(earth_icon, {hud_size().x - static_cast<float>(12 + load * 17), 10},
                  load < game_.earth() ? white : unlit);
}

void Screen::show_icon(std::uint32_t frame, glm::vec2 at, laige::Colour tint, float rotation) {
    const glm::vec2 scale(hud_scale());
    frame_->add_on_screen(
        {.sprite = icons_, .at = at * scale, .frame = frame, .scale = scale, .rotation = rotation, .tint = tint});
}

void Screen::write_on_bar(std::string_view text, float top, float height, laige::Colour tint) {
    const glm::vec2 corner = glm::vec2(0, top) * hud_scale();
    const glm::vec2 size = glm::vec2(hud_size().x, height) * hud_scale();
    frame_->add_on_screen({.sprite = bar_, .at = corner, .scale = size});
    frame_->add_text({.font = font_,
                      .text = text,
                      .at = corner + size / 2.0F,
                      .align = laige::Align::center,
                      .vertical_align = laige::VerticalAlign::middle,
                      .scale = hud_scale(),
                      .tint = tint});
}

}  // namespace starfall
