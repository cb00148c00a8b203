#include "hud.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include <glm/common.hpp>

namespace starfall {
namespace {

constexpr std::uint32_t star_icon = 0, earth_icon = 1;

constexpr laige::Colour white{};
constexpr laige::Colour gold{255, 224, 131};
constexpr laige::Colour unlit{110, 130, 255, 90};

constexpr float top_bar = 22;
constexpr float message_line = 12;
constexpr float fingertip = 36;  ///< In an ordinary display's pixels.

constexpr std::array short_labels{"Walk", "Dig", "Raise", "Out", " In ", "Save", "Load"};
constexpr std::array long_labels{"Walk",     "Dig: right click", "Raise: shift-click", "Zoom out", "Zoom in",
                                 "Save: F5", "Load: F9"};

}  // namespace

Hud::Hud(Game& game)
    : game_(game),
      icons_(game.world().sprite("icons").value()),
      bar_(game.world().sprite("bar").value()),
      font_(game.world().font("capitals").value()) {}

void Hud::begin(laige::Frame& frame, glm::ivec2 viewport) {
    frame_ = &frame;
    scale_ = std::floor(std::max({static_cast<float>(viewport.x) / 600, 1.5F * density_, 1.0F}));
    size_ = glm::vec2(viewport) / scale_;
    buttons_top_ = size_.y - std::max(std::ceil(fingertip * density_ / scale_), 14.0F);
}

/// Whether a message fits between the stars and the bag.
bool Hud::is_wide() const {
    return size_.x >= 540;
}

float Hud::width_of(std::string_view text) const {
    return laige::measure(game_.world().pack(), {.font = font_, .text = text}).value().x;
}

void Hud::point_to(glm::vec2 pixel) {
    const glm::vec2 half = size_ / 2.0F;
    const glm::vec2 way = pixel / scale_ - half;
    const glm::vec2 beyond = glm::abs(way) / (half - glm::vec2(12, top_bar + message_line + 12));
    if (const float share = std::max(beyond.x, beyond.y); share > 1.1F)
        show_icon(arrow_icon, half + way / share, white, std::atan2(-way.x, way.y));
}

void Hud::add(std::string_view message) {
    write_on_bar(is_wide() ? message : "", {0, 0}, {size_.x, top_bar}, gold);
    if (!is_wide()) add_message(message);
    add_buttons();
    for (int star = 0; star < game_.star_count(); ++star)
        show_icon(star_icon, {12 + star * 17, 11}, star < game_.stars_found() ? white : unlit);
    for (int load = 0; load < Game::bag_size; ++load)
        show_icon(earth_icon, {size_.x - static_cast<float>(12 + load * 17), 10}, load < game_.earth() ? white : unlit);
}

/// Below the top bar, in as many lines as it takes.
void Hud::add_message(std::string_view message) {
    for (glm::vec2 corner(0, top_bar); !message.empty(); corner.y += message_line) {
        std::string_view line = message;
        while (width_of(line) > size_.x && line.rfind(' ') != std::string_view::npos)
            line = line.substr(0, line.rfind(' '));
        write_on_bar(line, corner, {size_.x, message_line}, gold);
        message.remove_prefix(std::min(line.size() + 1, message.size()));
    }
}

void Hud::add_buttons() {
    const auto& labels = is_wide() ? long_labels : short_labels;
    float spare = size_.x;
    for (const char* label : labels) spare -= width_of(label);
    float end = 0;
    for (std::size_t index = 0; index < button_count; ++index) {
        const float start = std::round(end);
        end += width_of(labels[index]) + spare / button_count;
        button_ends_[index] = end;
        // A gap of one pixel parts it from the next.
        write_on_bar(labels[index], {start, buttons_top_}, {std::round(end) - start - 1, size_.y - buttons_top_},
                     static_cast<Button>(index) == tool_ ? gold : white);
    }
}

std::optional<Button> Hud::button_at(glm::dvec2 pixel) const {
    const glm::vec2 at = glm::vec2(pixel) / scale_;
    const auto index = std::ranges::count_if(button_ends_, [&](float end) { return end < at.x; });
    if (at.y < buttons_top_ || index == button_count) return std::nullopt;
    return static_cast<Button>(index);
}

void Hud::show_icon(std::uint32_t frame, glm::vec2 at, laige::Colour tint, float rotation) {
    const glm::vec2 scale(scale_);
    frame_->add_on_screen(
        {.sprite = icons_, .at = at * scale, .frame = frame, .scale = scale, .rotation = rotation, .tint = tint});
}

void Hud::write_on_bar(std::string_view text, glm::vec2 corner, glm::vec2 size, laige::Colour tint) {
    frame_->add_on_screen({.sprite = bar_, .at = corner * scale_, .scale = size * scale_});
    frame_->add_text({.font = font_,
                      .text = text,
                      .at = (corner + size / 2.0F) * scale_,
                      .align = laige::Align::center,
                      .vertical_align = laige::VerticalAlign::middle,
                      .scale = scale_,
                      .tint = tint});
}

}  // namespace starfall
