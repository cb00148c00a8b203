#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include <glm/vec2.hpp>

#include "laige/colour.hpp"
#include "viewing/light_settings.hpp"

// This folder is shared by the program and view.html, so it uses only the runtime, the formats and laige/parse.hpp.
namespace laige::cli {

/// What to show of a pack.
struct ViewSettings {
    std::optional<glm::ivec2> size{};
    std::optional<glm::dvec2> center{};
    std::optional<double> zoom{};
    std::optional<int> turn{};
    std::optional<double> cut{};
    std::uint32_t tick = 0;
    std::optional<Colour> background{};
    std::string scene{};
    LightSettings light{};
};

/// `--NAME VALUE` on the command line, and `NAME=VALUE` in a URL.
struct ViewFlag {
    const char* name;
    const char* form;  ///< Null for a switch, which needs no value.
    const char* help;
    const char* expected;
    /// False for a value that is not as `expected` says.
    bool (*store)(const std::string& value, ViewSettings& settings);
};

std::span<const ViewFlag> view_flags();

/// Two whole numbers from `low` to `high`, with one of the separators between them.
std::optional<glm::ivec2> parse_whole_pair(std::string_view text, std::string_view separators, double low, double high);

}  // namespace laige::cli
