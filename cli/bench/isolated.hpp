#pragma once

#include <functional>

namespace laige::cli {

struct IsolatedRun {
    double wall_us = 0;
    double processor_us = 0;  ///< Over all cores.
    double peak_mib = 0;      ///< Resident, of the whole process.
};

/// Does the work in a process of its own, which starts with cold allocations and whose peak memory is the work's.
/// Throws if it fails.
IsolatedRun run_isolated(const std::function<void()>& work);

}  // namespace laige::cli
