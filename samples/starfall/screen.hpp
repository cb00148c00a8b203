#pragma once

#include <optional>
#include <string_view>

#include "hud.hpp"
#include "nightfall.hpp"
#include "rules/game.hpp"

namespace starfall {

/// What a pixel shows, as something to click on.
struct Target {
    Spot spot;
    std::string_view hint{};
};

/// Turns the game into a frame, and a pixel of that frame back into a target. It needs no window.
class Screen {
public:
    /// The `id` with which a pick finds the hero.
    static constexpr std::uint64_t hero_id = 1;

    explicit Screen(Game& game);

    /// Sets the light, and declares the hero, the markers and the HUD; laige adds the rest of the scene.
    laige::Frame& compose(glm::ivec2 viewport, double alpha = 1, std::optional<Target> pointed_at = {});

    /// In the frame last composed, which must have been built. It sees through trees, houses and people.
    std::optional<Target> target_at(glm::dvec2 pixel) const;

    laige::View view() const { return {world_.projection(), camera_}; }
    laige::Colour background() const { return nightfall_.background(); }
    Hud& hud() { return hud_; }

private:
    void add_hero();
    void add_markers(const std::optional<Target>& pointed_at);
    void mark(Spot spot, std::uint32_t frame, laige::Colour tint);

    Game& game_;
    laige::World& world_;
    laige::SpriteId hero_, markers_, icons_, glint_;
    laige::ClipId stand_;
    Hud hud_;
    Nightfall nightfall_{game_};
    laige::Camera camera_;
    laige::Frame* frame_ = nullptr;
};

}  // namespace starfall
