#pragma once

#include <string>

#include "laige/image.hpp"

// A subject that drew less, or into a cheaper window, would win unfairly.

namespace laige::cli {

/// Throws unless the current context, which has drawn a frame, has the window that all subjects ask for.
void require_common_window(const std::string& subject);

/// What the current context drew, made opaque.
Image read_window();

/// The share of small squares whose mean colours differ plainly. Means hide how each subject rounds and filters,
/// and the pixel by which laige grows a tile's edge.
double unlike_share(const Image& first, const Image& second);

/// Painter's order is wrong for some sprites beside cliffs, so a few squares may differ.
inline constexpr double most_unlike_share = 0.01;

}  // namespace laige::cli
