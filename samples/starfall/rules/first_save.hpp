#pragma once

#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "rules/terrain.hpp"

namespace starfall {

/// What a save of Starfall 0.1.0 holds. Its edits fit only that release's tilemaps, so the game does its digging again.
struct FirstSave {
    /// None unless the bytes are a whole one.
    static std::optional<FirstSave> parse(std::string_view bytes);

    Spot hero;
    int earth = 0;
    unsigned found = 0;  ///< A bit for each star, in the level's order.
    bool won = false;
    std::vector<std::pair<glm::ivec2, int>> heights;  ///< Of the cells that were dug or raised.
};

}  // namespace starfall
