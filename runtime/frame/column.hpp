#pragma once

#include <memory>
#include <vector>

namespace laige {

template <class T>
struct UninitialisedAllocator : std::allocator<T> {
    static void construct(T* /*place*/) {}
    static void construct(T* place, const T& value) { std::construct_at(place, value); }
};

/// A vector of plain values that `resize` leaves as they are, so that room costs nothing until it is written.
template <class T>
using Column = std::vector<T, UninitialisedAllocator<T>>;

}  // namespace laige
