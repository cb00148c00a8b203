#include "flags.hpp"

#include <cmath>

#include <fmt/format.h>

#include "laige/camera.hpp"
#include "laige/diagnostics.hpp"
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

std::optional<glm::ivec2> parse_whole_pair(std::string_view text, std::string_view separators, double low,
                                           double high) {
    const auto pair = parse_pair(text, separators, low, high);
    return pair && *pair == glm::dvec2(glm::ivec2(*pair)) ? std::optional(glm::ivec2(*pair)) : std::nullopt;
}

/// A flag whose value is parsed by `store`, which gives false for one that is not of the `expected` form.
CLI::Option* add_parsed(CLI::App& app, const std::string& name, const std::string& form, const std::string& help,
                        const std::string& expected, const std::function<bool(const std::string&)>& store) {
    const auto each = [=](const CLI::results_t& values) {
        for (const std::string& value : values) {
            if (!store(value))
                throw CLI::ValidationError(fmt::format("{} takes {}, not {}", name, expected, quote(value)));
        }
        return true;
    };
    return app.add_option(name, each, help)->type_name(form);
}

}  // namespace

CLI::Option* add_path(CLI::App& app, const std::string& name, std::filesystem::path& path, const std::string& help) {
    return app.add_option_function<std::string>(
                  name, [&path](const std::string& text) { path = text; }, help)
        ->type_name("FILE");
}

void add_view_flags(CLI::App& app, ViewFlags& flags, const std::string& default_size) {
    add_path(app, "pack", flags.input, "A pack, or a .yaml scene or Tiled map to bake in memory")->required();
    add_parsed(app, "--size", "WxH", "In pixels (default: " + default_size + ")", "a size from 1x1 to 65536x65536",
               [&](const std::string& text) {
                   return (flags.size = parse_whole_pair(text, "xX", 1, largest_picture_side)).has_value();
               });
    add_parsed(app, "--center", "X,Y", "The ground point in the middle (default: the scene's middle)",
               "two numbers from -32767 to 32767, such as 4.5,2", [&](const std::string& text) {
                   return (flags.center = parse_pair(text, ",", -max_coordinate, max_coordinate)).has_value();
               });
    add_parsed(app, "--zoom", "Z", "Screen pixels for each pixel of art", "a number from 1/4096 to 256, such as 0.5",
               [&](const std::string& text) {
                   flags.zoom = parse_number(text);
                   return flags.zoom >= min_zoom && flags.zoom <= max_zoom;
               });
    add_parsed(app, "--tick", "N", "The simulation tick to show", "a whole number from 0 to 10000000",
               [&](const std::string& text) {
                   const double tick = parse_number(text).value_or(-1);
                   if (tick < 0 || tick > last_tick || tick != std::floor(tick)) return false;
                   flags.tick = static_cast<std::uint32_t>(tick);
                   return true;
               });
    add_path(app, "--edits", flags.edits, "An edits file to apply");
    add_parsed(app, "--background", "COLOUR", "In place of the scene's", "a colour such as '#102030' or '#00000000'",
               [&](const std::string& text) {
                   return (flags.background = parse_colour(text.starts_with('#') ? text : "#" + text)).has_value();
               });
    app.add_option("--scene", flags.scene, "Which of the pack's scenes (default: the first)")->type_name("NAME");
}

void add_pixels(CLI::App& app, std::vector<glm::ivec2>& pixels) {
    const auto store = [&pixels](const std::string& text) {
        const auto pixel = parse_whole_pair(text, ",", -1e9, 1e9);
        if (pixel) pixels.push_back(*pixel);
        return pixel.has_value();
    };
    add_parsed(app, "--at", "PX,PY", "A pixel, from the top-left; one JSON line is printed for each",
               "two whole numbers, such as 400,300", store)
        ->take_all()
        ->required();
}

}  // namespace laige::cli
