#pragma once

namespace laige {

/// What `context_life` gives between a loss and the restoring.
inline constexpr int context_lost = -1;

/// A browser may take a context's objects away at any time, and restore it empty. This counts the current context's
/// losses, and has the browser restore it after each. Elsewhere it is always 0.
int context_life();

}  // namespace laige
