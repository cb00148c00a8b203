#include "screen.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace starfall {
namespace {

// The frames of the sprite `markers`.
constexpr std::uint32_t corners = 0, ring = 1;

constexpr laige::Colour amber{240, 140, 50};

}  // namespace

Screen::Screen(Game& game)
    : game_(game),
      world_(game.world()),
      hero_(world_.sprite("hero").value()),
      markers_(world_.sprite("markers").value()),
      icons_(world_.sprite("icons").value()),
      glint_(world_.sprite("glint").value()),
      stand_(world_.pack().clip(hero_, "stand").value()),
      hud_(game) {}

laige::Frame& Screen::compose(glm::ivec2 viewport, double alpha, std::optional<Target> pointed_at) {
    nightfall_.update();
    camera_ = world_.camera().view(viewport, alpha);
    frame_ = &world_.begin_frame(camera_, alpha);
    hud_.begin(*frame_, viewport);
    add_hero();
    add_markers(pointed_at);
    hud_.add(pointed_at && !pointed_at->hint.empty() ? std::string(pointed_at->hint) : game_.message());
    return *frame_;
}

std::optional<Target> Screen::target_at(glm::dvec2 pixel) const {
    if (frame_ == nullptr || hud_.button_at(pixel)) return {};
    if (const auto hit = frame_->pick(pixel, {.tiles = false, .sprites = false})) {
        const laige::Object object = world_.objects().get(hit->object).value();
        if (object.type == "star") return Target{game_.terrain().spot_under(object.at), object.properties.text("hint")};
        if (object.name == "unlit" && game_.has_all_stars()) return Target{game_.door()};
    }
    const laige::TilemapId bridge = world_.tilemap("bridge").value();
    const laige::TilemapId jetty = world_.tilemap("jetty").value();
    const std::array floors{world_.tilemap("ground").value(), world_.tilemap("stairs").value(), bridge, jetty};
    if (const auto hit = frame_->pick(pixel, {.objects = false, .sprites = false, .tilemaps = floors}))
        return Target{{hit->cell, hit->tilemap == bridge || hit->tilemap == jetty ? Level::deck : Level::ground}};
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
    if (pointed_at) mark(pointed_at->spot, corners, {});
    if (!game_.hero().route().empty()) mark(game_.hero().route().back(), ring, {});
    for (const laige::ObjectId id : game_.stars_left()) {
        const laige::Object star = world_.objects().get(id).value();
        const Spot below = game_.terrain().spot_under(star.at);
        mark(below, ring, amber);
        // A thread of light ties a star in the air to its cell.
        for (int link = game_.terrain().height(below) * 2; link < static_cast<int>(star.at.z) * 2; ++link)
            frame_->add({.sprite = glint_, .at = {middle_of(below.cell), link / 2.0 + 0.25}, .tint = amber});
        hud_.point_to(view().world_to_screen(star.at));
    }
    if (game_.has_all_stars() && !game_.has_won()) {
        const glm::vec3 door(middle_of(game_.door().cell), game_.terrain().height(game_.door()));
        const float bounce = std::abs(std::sin(static_cast<float>(world_.ticks() % 3600) / 10));
        mark(game_.door(), ring, amber);
        frame_->add({.sprite = icons_, .at = door + glm::vec3(0, 0, 0.7F + bounce / 2), .frame = Hud::arrow_icon});
        hud_.point_to(view().world_to_screen(door));
    }
}

void Screen::mark(Spot spot, std::uint32_t frame, laige::Colour tint) {
    frame_->add({.sprite = markers_,
                 .at = {middle_of(spot.cell), std::max(std::ceil(game_.terrain().footing(spot)), 0.0F)},
                 .frame = frame,
                 .scale = glm::vec2(std::numbers::sqrt2_v<float>),  // Half a tile's width then covers the cell.
                 .tint = tint,
                 .facing = laige::Facing::ground});
}

}  // namespace starfall
