#pragma once

#include <functional>

namespace laige {

/// Calls `frame`, with the seconds since the call before, until it gives false.
///
/// A browser makes the calls itself, one for each refresh, so there this never returns. The caller's variables live on,
/// and `frame` may refer to them. If it throws or gives false there, the program exits, with the exception's message.
void main_loop(const std::function<bool(double seconds)>& frame);

}  // namespace laige
