#include "internal/fresh_memory.hpp"

// Windows takes no advice on memory that is allocated already.
namespace laige::detail {

void advise_large_pages(void* /*start*/, std::size_t /*bytes*/) {}

void map_at_once(void* /*start*/, std::size_t /*bytes*/) {}

}  // namespace laige::detail
