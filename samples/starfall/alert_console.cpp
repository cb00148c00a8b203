#include <cstdio>

#include "alert.hpp"

namespace starfall {

void alert(const char* message) {
    std::fprintf(stderr, "starfall: %s\n", message);
}

}  // namespace starfall
