#include "internal/bad_id.hpp"

#include <string>

#include "laige/kinds.hpp"

namespace laige {

tl::unexpected<Error> bad_id(const char* kind, std::uint32_t index, const char* fault) {
    std::string message = kind;
    if (index == no_index) return fail(ErrorCode::not_found, message.append(" id is null"));
    return fail(ErrorCode::not_found, message.append(" id ").append(std::to_string(index)).append(" ").append(fault));
}

}  // namespace laige
