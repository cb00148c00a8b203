#include <malloc.h>

#include "viewer/heap.hpp"

namespace laige::cli {

void return_large_blocks_at_once() {
    // This is glibc's own first value, which it raises as blocks are freed unless it has been set.
    ::mallopt(M_MMAP_THRESHOLD, 128 << 10);
}

}  // namespace laige::cli
