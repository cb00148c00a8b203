#include "bake/cache/code_identity.hpp"

namespace laige {

std::optional<Digest> code_identity() {
    return std::nullopt;
}

}  // namespace laige
