#pragma once

#include <cstddef>

namespace laige {

/// In bytes, with the names of its ancestors if it comes from a prefab.
inline constexpr std::size_t longest_object_name = 1024;

}  // namespace laige
