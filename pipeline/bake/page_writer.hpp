#pragma once

#include <span>

#include "bake/band.hpp"
#include "bake/cache/bake_cache.hpp"
#include "bake/task_counter.hpp"

namespace laige {

/// Adds the pages to the pack. Bands that the cache lacks are drawn and compressed on all cores, and each picture's
/// pixels are freed as soon as that is done. Throws `DamagedCache`.
void write_pages(std::span<const PagePlan> pages, PixelStore pixels, BakeCache& cache, PackWriter& writer,
                 TaskCounter& counter);

}  // namespace laige
