#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "kernels.hpp"

namespace laige::sort {

/// The cost of a key grows with the reach. Beyond this, radix passes are cheaper.
inline constexpr std::size_t max_reach = 31;

/// Finishes a `rough` order without branching on the keys: each moves up one place for every smaller key after it,
/// and down one for every larger key before it. In `rough`, equal keys must have ascending indices, and keys more than
/// `reach` apart must be in order.
void sort_neighbours(const Kernels& kernels, std::span<const DepthKey> keys, const std::uint32_t* rough,
                     std::size_t reach, std::uint32_t* order);

}  // namespace laige::sort
