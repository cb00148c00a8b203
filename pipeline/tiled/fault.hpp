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

/// `subject` is what the message is about, or empty.
inline std::string said_of(const std::string& subject, const std::string& message) {
    return subject.empty() ? message : subject + ": " + message;
}

/// Runs a part whose faults are all about `subject`, and which has no limits to meet.
auto naming_faults(const std::string& subject, const auto& part) {
    try {
        return part();
    } catch (const Fault& fault) {
        throw Fault(fault.where, said_of(subject, fault.what()));
    }
}

}  // namespace laige::tiled
