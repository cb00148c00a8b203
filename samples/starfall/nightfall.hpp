#pragma once

#include <cstdint>

#include "rules/game.hpp"

namespace starfall {

/// The sun sinks a little for each star that is found, and night comes when the lighthouse is lit.
class Nightfall {
public:
    explicit Nightfall(Game& game) : game_(game) {}

    /// Moves the light towards that of the game's progress, by the ticks since the last call.
    void update();

    /// For behind the sea.
    laige::Colour background() const;

private:
    Game& game_;
    float lateness_ = 0;  ///< From 0 for the day, through 1 for the last star, to 2 for the night.
    std::int64_t tick_ = 0;
};

}  // namespace starfall
