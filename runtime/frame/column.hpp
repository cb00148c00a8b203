#pragma once

#include <cstddef>
#include <memory>
#include <new>
#include <vector>

#include "internal/fresh_memory.hpp"

namespace laige {

template <class T>
struct ColumnAllocator {
    using value_type = T;

    /// No instance then lies across two cache lines.
    static constexpr std::align_val_t alignment{64};

    static T* allocate(std::size_t count) {
        const std::size_t bytes = count * sizeof(T);
        void* start = ::operator new(bytes, alignment);
        // The start keeps small pages, so that a little use still costs little memory.
        constexpr std::size_t kept = detail::large_page / 4;
        if (bytes > kept) detail::advise_large_pages(static_cast<std::byte*>(start) + kept, bytes - kept);
        return static_cast<T*>(start);
    }
    static void deallocate(T* start, std::size_t /*count*/) { ::operator delete(start, alignment); }
    static void construct(T* /*place*/) {}
    static void construct(T* place, const T& value) { std::construct_at(place, value); }

    friend bool operator==(ColumnAllocator, ColumnAllocator) = default;
};

/// A vector of plain values that `resize` leaves as they are, so that room costs nothing until it is written.
template <class T>
using Column = std::vector<T, ColumnAllocator<T>>;

}  // namespace laige
