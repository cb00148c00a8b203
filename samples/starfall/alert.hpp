#pragma once

namespace starfall {

/// Tells the player why the game cannot go on.
void alert(const char* message);

}  // namespace starfall
