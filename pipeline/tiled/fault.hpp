#pragma once

#include <stdexcept>
#include <string>
#include <utility>

#include "laige/diagnostics.hpp"

namespace laige::tiled {

/// Ends an import. Maps are written by a program, so what follows the first fault is seldom news.
struct Fault : std::runtime_error {
    Fault(Location place, const std::string& message) : std::runtime_error(message), where(std::move(place)) {}

    Location where;
};

}  // namespace laige::tiled
