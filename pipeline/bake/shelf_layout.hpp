#pragma once

#include <span>

#include "bake/page_layout.hpp"

namespace laige {

/// Packs rectangles side by side on shelves as wide as a page, and stacks the shelves into pages. If one rectangle
/// changes, comes or goes, all but a few shelves keep their rectangles, and the width seldom changes.
PageLayout lay_out_shelves(std::span<const LayoutItem> items, int largest_side);

}  // namespace laige
