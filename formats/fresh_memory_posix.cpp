#include <memory>

#include <sys/mman.h>

#include "internal/fresh_memory.hpp"

namespace laige::detail {

void advise_large_pages([[maybe_unused]] void* start, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
    // It is only advice, so a refusal does no harm.
    if (std::align(large_page, large_page, start, bytes))
        madvise(start, bytes / large_page * large_page, MADV_HUGEPAGE);
#endif
}

void map_at_once([[maybe_unused]] void* start, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_POPULATE_WRITE
    // A whole number of pages on any system.
    constexpr std::size_t unit = std::size_t{64} << 10;
    advise_large_pages(start, bytes);
    if (std::align(unit, unit, start, bytes)) madvise(start, bytes / unit * unit, MADV_POPULATE_WRITE);
#endif
}

}  // namespace laige::detail
