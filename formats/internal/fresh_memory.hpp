#pragma once

#include <algorithm>
#include <cstddef>

#include "laige/platform.hpp"

namespace laige::detail {

inline constexpr std::size_t large_page = std::size_t{2} << 20;

/// How much of a store that can grow to reserve at once. Untouched memory is free, except in WebAssembly.
constexpr std::size_t ahead_of_use(std::size_t count) {
    return in_browser ? 0 : count;
}

/// Asks the system to back the whole large pages in fresh memory as such. They are quicker to touch for the first time,
/// and to read out of order.
void advise_large_pages(void* start, std::size_t bytes);

/// Has the system map fresh memory that is about to be filled all at once, which is quicker than page by page.
void map_at_once(void* start, std::size_t bytes);

/// Reserves `room` elements, of which `filled` are about to be.
template <class Vector>
void reserve_to_fill(Vector& vector, std::size_t filled, std::size_t room = 0) {
    vector.reserve(std::max(filled, room));
    // NOLINTNEXTLINE(bugprone-sizeof-expression): the elements may be pointers
    map_at_once(static_cast<void*>(vector.data()), filled * sizeof(typename Vector::value_type));
}

}  // namespace laige::detail
