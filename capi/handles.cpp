#include "handles.hpp"

#include <array>
#include <atomic>
#include <cstdint>
#include <mutex>

namespace laige::capi {
namespace {

/// A handle is its place plus this many times its generation, which counts from 1.
constexpr std::uintptr_t place_count = 1 << 16;

struct Place {
    std::atomic<std::uintptr_t> handle;  ///< 0 while it is free.
    Entry* entry;
    std::uintptr_t next_free;
};

// All zeros at first, so only the places that are used take memory.
std::array<Place, place_count> places;
std::mutex changing;
std::uintptr_t used_places = 0;
std::uintptr_t first_free = 0;  ///< The handle that a freed place gives out next, or 0.

}  // namespace

Result<void*> add_entry(std::unique_ptr<Entry> entry) {
    const std::lock_guard lock(changing);
    if (first_free == 0 && used_places == place_count)
        return fail(ErrorCode::budget, "65,536 handles are in use; destroy those that are no longer needed");
    const std::uintptr_t handle = first_free != 0 ? first_free : place_count + used_places++;
    Place& place = places[handle % place_count];
    first_free = place.next_free;
    place.entry = entry.release();
    place.handle.store(handle, std::memory_order_release);
    return reinterpret_cast<void*>(handle);  // NOLINT(performance-no-int-to-ptr): it is never followed
}

void remove_entry(const void* handle) {
    // It is destroyed once the lock is free, since it may have handles of its own.
    std::unique_ptr<Entry> entry;
    const std::lock_guard lock(changing);
    entry.reset(find_entry(handle));
    if (!entry) return;
    const auto number = reinterpret_cast<std::uintptr_t>(handle);
    Place& place = places[number % place_count];
    place.handle.store(0, std::memory_order_relaxed);
    place.entry = nullptr;
    // A place whose generations have run out is never used again.
    if (number + place_count > number) place.next_free = std::exchange(first_free, number + place_count);
}

Entry* find_entry(const void* handle) {
    const auto number = reinterpret_cast<std::uintptr_t>(handle);
    const Place& place = places[number % place_count];
    return number != 0 && place.handle.load(std::memory_order_acquire) == number ? place.entry : nullptr;
}

}  // namespace laige::capi
