#include "frame/raw_vector.hpp"

#include <new>

#include "internal/fresh_memory.hpp"

namespace laige {
namespace {

/// No instance then lies across two cache lines.
constexpr std::align_val_t column_alignment{64};

}  // namespace

void RawMemory::Release::operator()(void* block) const {
    ::operator delete(block, column_alignment);
}

void RawMemory::grow(std::size_t bytes, std::size_t kept) {
    auto* block = static_cast<std::byte*>(::operator new(bytes, column_alignment));
    // The start keeps small pages, so that a little use still costs little memory.
    constexpr std::size_t small_start = detail::large_page / 4;
    if (bytes > small_start) detail::advise_large_pages(block + small_start, bytes - small_start);
    std::copy_n(static_cast<const std::byte*>(get()), kept, block);
    block_.reset(block);
}

}  // namespace laige
