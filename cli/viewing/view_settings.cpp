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
constexpr double farthest_sight = 128;

/// Takes the first field from the text, with the separator and the spaces after it. The text is none after its last.
std::string_view take_field(std::optional<std::string_view>& text, std::string_view separators = ",") {
    const std::string_view whole = text.value_or("");
    const std::size_t end = whole.find_first_of(separators);
    text.reset();
    if (end != std::string_view::npos)
        text = whole.substr(std::min(whole.size(), whole.find_first_not_of(' ', end + 1)));
    return whole.substr(0, end);
}

std::optional<glm::dvec2> parse_pair(std::optional<std::string_view> text, std::string_view separators, double low,
                                     double high) {
    const auto x = parse_number(take_field(text, separators));
    const auto y = parse_number(text.value_or(""));
    if (!x || !y || std::min(*x, *y) < low || std::max(*x, *y) > high) return std::nullopt;
    return glm::dvec2(*x, *y);
}

/// Three fields that are inside the world.
std::optional<glm::vec3> take_point(std::optional<std::string_view>& text) {
    glm::vec3 point{};
    for (int axis = 0; axis < 3; ++axis) {
        const auto number = parse_number(take_field(text));
        if (!number || std::abs(*number) > (axis < 2 ? max_coordinate : max_height)) return std::nullopt;
        point[axis] = static_cast<float>(*number);
    }
    return point;
}

/// A shell or a URL would take the `#` for syntax, so it may be left out.
std::optional<Colour> parse_flag_colour(std::string_view text) {
    return parse_colour(std::string(text.starts_with('#') ? "" : "#").append(text));
}

bool store_sun(const std::string& text, ViewSettings& settings) {
    std::optional<std::string_view> rest = text;
    settings.light.towards_sun = take_point(rest);
    settings.light.sun_colour = parse_flag_colour(rest.value_or(""));
    return settings.light.towards_sun && (!rest || settings.light.sun_colour);
}

bool store_sight(const std::string& text, ViewSettings& settings) {
    std::optional<std::string_view> rest = text;
    const auto eye = take_point(rest);
    const double radius = parse_number(rest.value_or("")).value_or(-1);
    if (!eye || radius < 0 || radius > farthest_sight) return false;
    settings.light.sight = {*eye, static_cast<float>(radius)};
    return true;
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
                 return (settings.background = parse_flag_colour(text)).has_value();
             }},
    ViewFlag{"ambient", "COLOUR", "The light that reaches everywhere, in place of the scene's",
             "a colour such as '#405070'",
             [](const std::string& text, ViewSettings& settings) {
                 return (settings.light.ambient = parse_flag_colour(text)).has_value();
             }},
    ViewFlag{"sun", "X,Y,Z[,COLOUR]", "The way to the sun, in tiles and steps, and its colour",
             "a direction and perhaps a colour, such as -1,0.8,2 or -1,0.8,2,#a09070", store_sun},
    ViewFlag{"sight", "X,Y,Z,RADIUS", "Fog over all but what an eye there sees",
             "a point in the world and a radius up to 128, such as 4.5,2.5,2,10", store_sight},
    ViewFlag{"no-light", nullptr, "Without light or fog", "no value, true or false",
             [](const std::string& text, ViewSettings& settings) {
                 settings.light.on = text == "false" || text == "0";
                 return settings.light.on || text.empty() || text == "true" || text == "1";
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
