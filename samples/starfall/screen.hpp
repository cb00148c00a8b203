#pragma once

#include <algorithm>
#include <optional>
#include <string_view>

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

    /// Declares the hero, the markers and the HUD; laige adds the rest of the scene.
    laige::Frame& compose(glm::ivec2 viewport, double alpha = 1, std::optional<Target> pointed_at = {});

    /// In the frame last composed, which must have been built. It sees through trees, houses and people.
    std::optional<Target> target_at(glm::dvec2 pixel) const;

    laige::View view() const { return {world_.projection(), camera_}; }

private:
    void add_hero();
    void add_markers(const std::optional<Target>& pointed_at);
    void add_hud(std::string_view message);
    void mark(Spot spot, std::uint32_t frame, laige::Colour tint);
    void point_to(glm::vec3 at);
    void show_icon(std::uint32_t frame, glm::vec2 at, laige::Colour tint = {}, float rotation = 0);
    void write_on_bar(std::string_view text, float top, float height, laige::Colour tint);

    /// The HUD is laid out in pixels of art, each this many of the screen's.
    float hud_scale() const { return static_cast<float>(std::max(camera_.viewport.x / 600, 1)); }
    glm::vec2 hud_size() const { return glm::vec2(camera_.viewport) / hud_scale(); }

    Game& game_;
    laige::World& world_;
    laige::SpriteId hero_, markers_, icons_, glint_, bar_;
    laige::FontId font_;
    laige::ClipId stand_;
    laige::Camera camera_;
    laige::Frame* frame_ = nullptr;
};

}  // namespace starfall
