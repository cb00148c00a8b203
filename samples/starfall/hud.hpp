#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "rules/game.hpp"

namespace starfall {

/// From left to right. The first three are tools, which say what a click or a tap on the island does.
enum class Button : std::uint8_t { walk, dig, raise, zoom_out, zoom_in, save, load };

/// What lies over the island: the stars and the bag, a message, and buttons for those who have only a finger.
class Hud {
public:
    /// A frame of the sprite `icons`.
    static constexpr std::uint32_t arrow_icon = 2;

    explicit Hud(Game& game);

    Button tool() const { return tool_; }
    void choose(Button tool) { tool_ = tool; }

    /// The display's pixels for each of an ordinary one's.
    void set_density(float density) { density_ = density; }

    /// The calls below go by this frame.
    void begin(laige::Frame& frame, glm::ivec2 viewport);

    /// Shows an arrow at the edge of the screen, if the pixel is beyond it.
    void point_to(glm::vec2 pixel);

    void add(std::string_view message);

    std::optional<Button> button_at(glm::dvec2 pixel) const;

private:
    static constexpr std::size_t button_count = 7;

    bool is_wide() const;
    float width_of(std::string_view text) const;
    void add_message(std::string_view message);
    void add_buttons();
    void show_icon(std::uint32_t frame, glm::vec2 at, laige::Colour tint = {}, float rotation = 0);
    void write_on_bar(std::string_view text, glm::vec2 corner, glm::vec2 size, laige::Colour tint);

    Game& game_;
    laige::SpriteId icons_, bar_;
    laige::FontId font_;
    Button tool_ = Button::walk;
    float density_ = 1;
    laige::Frame* frame_ = nullptr;

    // The layout is in pixels of art, each `scale_` of the screen's.
    float scale_ = 1;
    glm::vec2 size_{};
    float buttons_top_ = 0;
    std::array<float, button_count> button_ends_{};
};

}  // namespace starfall
