#pragma once

#include <map>
#include <optional>
#include <string>

#include "laige/slope.hpp"

namespace laige::cli {

/// A cell, by its tilemap's name, since a bake may change ids.
struct Place {
    std::string tilemap;
    int y = 0;
    int x = 0;

    auto operator<=>(const Place&) const = default;
};

/// What all the edits of one cell come to. What is left out is as the scene has it, whatever that becomes.
struct Override {
    std::optional<std::string> tile;  ///< Empty to clear the cell.
    std::optional<int> height;
    std::optional<Slope> slope{};

    bool operator==(const Override&) const = default;
};

using Overrides = std::map<Place, Override>;

inline Override override_at(const Overrides& overrides, const Place& place) {
    const auto found = overrides.find(place);
    return found == overrides.end() ? Override() : found->second;
}

}  // namespace laige::cli
