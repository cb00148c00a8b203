#include "gl/context_life.hpp"

namespace laige {

int context_life() {
    return 0;
}

}  // namespace laige
