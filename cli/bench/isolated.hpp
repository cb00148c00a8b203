#pragma once

#include <functional>
#include <optional>

namespace laige::cli {

struct IsolatedRun {
    double wall_us = 0;
    double processor_us = 0;         ///< Over all cores.
    std::optional<double> peak_mib;  ///< Resident, of the whole process.
};

/// Does the work in a process of its own, which starts with cold allocations and whose peak memory is the work's.
/// Throws if it fails. Windows cannot fork, so there the work is done in this process, and has no peak of its own.
IsolatedRun run_isolated(const std::function<void()>& work);

}  // namespace laige::cli
