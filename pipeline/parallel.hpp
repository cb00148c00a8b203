#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <future>
#include <thread>
#include <vector>

namespace laige {

inline std::size_t core_count() {
    return std::max(1U, std::thread::hardware_concurrency());
}

/// Calls `work(index, worker)` for each index below `count`, on all cores, and passes on an exception. Workers are
/// numbered below `core_count()`, and worker 0 is the calling thread.
void for_each_in_parallel(std::size_t count, const auto& work) {
    std::atomic<std::size_t> next = 0;
    const auto run = [&](std::size_t worker) {
        for (std::size_t index = next++; index < count; index = next++) work(index, worker);
    };
    std::vector<std::future<void>> others;
    // If no thread can be had, the share is deferred, and then finds nothing left to do.
    for (std::size_t worker = 1; worker < std::min(count, core_count()); ++worker)
        others.push_back(std::async(std::launch::async | std::launch::deferred, run, worker));
    run(0);
    for (std::future<void>& other : others) other.get();
}

}  // namespace laige
