#pragma once

#include <stdexcept>
#include <string>
#include <utility>

#include "laige/diagnostics.hpp"

namespace laige::tiled {

/// Ends the work on one part of a map. Whatever needs that part throws the same fault again, so it is reported once.
struct Fault : std::runtime_error {
    Fault(Location place, const std::string& message) : std::runtime_error(message), where(std::move(place)) {}

    Location where;
};

/// Ends the whole import, since going on would cost time or memory without bound.
struct LimitFault : Fault {
    using Fault::Fault;
};

}  // namespace laige::tiled
