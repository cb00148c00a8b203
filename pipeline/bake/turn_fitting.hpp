#pragma once

#include <span>

#include "laige/pack_records.hpp"

namespace laige {

/// How the picture of turn 0 comes closest to showing its shape at another turn.
struct TurnFit {
    bool mirrored = false;
    glm::vec2 shift{};  ///< In tiles, before it is mirrored.
    bool fits = true;   ///< Whether that is the shape.
};

/// The boxes count from the pivot.
TurnFit fit_turn(std::span<const SolidBox> boxes, Slope slope, int turn);

}  // namespace laige
