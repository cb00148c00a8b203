#pragma once

namespace laige::cli {

/// Has the allocator give blocks of an image's size back to the system as they are freed. Otherwise each thread's heap
/// keeps the most that any bake has needed of it, beside the atlas.
void return_large_blocks_at_once();

}  // namespace laige::cli
