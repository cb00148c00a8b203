#include "viewing/view_settings.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "laige/camera.hpp"
#include "laige/parse.hpp"

namespace laige::cli {
namespace {

constexpr double largest_picture_side = 65536;
/// Every tick before it is simulated.
constexpr double last_tick = 10'000'000;

std::optional<glm::dvec2> parse_pair(std::string_view text, std::string_view separators, double low, double high) {
    const std::size_t middle = text.find_first_of(separators);
    if (middle == std::string_view::npos) return std::nullopt;
    const auto x = parse_number(text.substr(0, middle));
    const auto y = parse_number(text.substr(std::min(text.size(), text.find_first_not_of(' ', middle + 1))));
    if (!x || !y || std::min(*x, *y) < low || std::max(*x, *y) > high) return std::nullopt;
    return glm::dvec2(*x, *y);
}

constexpr std::array all_view_flags{
    ViewFlag{"size", "WxH", "In pixels", "a size from 1x1 to 65536x65536",
             [](const std::string& text, ViewSettings& settings) {
                 return (settings.size = parse_whole_pair(text, "xX", 1, largest_picture_side)).has_value();
             }},
    ViewFlag{"center", "X,Y", "The ground point in the middle (default: the scene's middle)",
             "two numbers from -32767 to 32767, such as 4.5,2",
             [](const std::string& text, ViewSettings& settings) {
                 return (settings.center = parse_pair(text, ",", -max_coordinate, max_coordinate)).has_value();
             }},
    ViewFlag{"zoom", "Z", "Screen pixels for each pixel of art", "a number from 1/4096 to 256, such as 0.5",
             [](const std::string& text, ViewSettings& settings) {
                 settings.zoom = parse_number(text);
                 return settings.zoom >= min_zoom && settings.zoom <= max_zoom;
             }},
    ViewFlag{"turn", "N", "Quarter turns of the world, clockwise", "0, 1, 2 or 3",
             [](const std::string& text, ViewSettings& settings) {
                 const double turn = parse_number(text).value_or(-1);
                 if (turn < 0 || turn > 3 || turn != std::floor(turn)) return false;
                 settings.turn = static_cast<int>(turn);
                 return true;
             }},
    ViewFlag{"cut", "Z", "Leave out what stands at this height or above", "a height from -2047 to 2047, such as 4",
             [](const std::string& text, ViewSettings& settings) {
                 settings.cut = parse_number(text);
                 return settings.cut >= -max_height && settings.cut <= max_height;
             }},
    ViewFlag{"tick", "N", "The simulation tick to show", "a whole number from 0 to 10000000",
             [](const std::string& text, ViewSettings& settings) {
                 const double tick = parse_number(text).value_or(-1);
                 if (tick < 0 || tick > last_tick || tick != std::floor(tick)) return false;
                 settings.tick = static_cast<std::uint32_t>(tick);
                 return true;
             }},
    ViewFlag{"background", "COLOUR", "In place of the scene's", "a colour such as '#102030' or '#00000000'",
             [](const std::string& text, ViewSettings& settings) {
                 return (settings.background = parse_colour(text.starts_with('#') ? text : "#" + text)).has_value();
             }},
    ViewFlag{"scene", "NAME", "Which of the pack's scenes (default: the first)", "a name",
             [](const std::string& text, ViewSettings& settings) {
                 settings.scene = text;
                 return true;
             }},
};

}  // namespace

std::span<const ViewFlag> view_flags() {
    return all_view_flags;
}

std::optional<glm::ivec2> parse_whole_pair(std::string_view text, std::string_view separators, double low,
                                           double high) {
    const auto pair = parse_pair(text, separators, low, high);
    return pair && *pair == glm::dvec2(glm::ivec2(*pair)) ? std::optional(glm::ivec2(*pair)) : std::nullopt;
}

}  // namespace laige::cli
