#include "viewer/heap.hpp"

namespace laige::cli {

// Only glibc's allocator has to be told.
void return_large_blocks_at_once() {}

}  // namespace laige::cli
