#pragma once

#include <cstdint>

#include "laige/compiler.hpp"
#include "laige/error.hpp"

namespace laige {

/// The error of every call that is given an id which it cannot use: "tile id 7 " and then `fault`, unless it is null.
LAIGE_COLD tl::unexpected<Error> bad_id(const char* kind, std::uint32_t index, const char* fault = "names nothing");

}  // namespace laige
