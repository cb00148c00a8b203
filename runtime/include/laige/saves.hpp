#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "laige/kinds.hpp"

namespace laige {

/// Tints and tilemaps that a save leaves out are the pack's again after a restore. Objects are then left alone.
struct SaveOptions {
    bool tints = true;
    bool objects = true;
    std::span<const TilemapId> without_tilemaps{};
};

struct RestoreOptions {
    /// Asked once about each name that the save uses and the scene has lost. It gives the name to use in its place, or
    /// an empty one to drop the changes that need it, or none to refuse the save. For a tile, "." is an empty cell.
    std::function<std::optional<std::string>(NameKind kind, std::string_view name)> replace{};
};

}  // namespace laige
