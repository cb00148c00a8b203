#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <functional>
#include <string>
#include <vector>

#include "report.hpp"

namespace laige::cli {

double microseconds_of(const auto& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count();
}

struct Contender {
    std::string case_name;
    std::string subject;
    std::function<double()> run;  ///< Prepares, and gives the microseconds of the part that counts.
};

/// Runs them by turns, so that a slow spell of the machine falls on all alike. Each turn is a few runs, of which the
/// first only warms the caches, as the frame before does in a game.
inline std::vector<BenchRow> time_by_turns(const std::vector<Contender>& contenders, int repeats) {
    constexpr int runs_in_a_turn = 5;
    std::vector<std::vector<double>> times(contenders.size());
    for (int done = 0; done < repeats; done += runs_in_a_turn) {
        for (std::size_t index = 0; index < contenders.size(); ++index) {
            contenders[index].run();
            for (int run = done; run < std::min(repeats, done + runs_in_a_turn); ++run)
                times[index].push_back(contenders[index].run());
        }
    }
    std::vector<BenchRow> rows;
    rows.reserve(contenders.size());
    for (std::size_t index = 0; index < contenders.size(); ++index)
        rows.push_back(summarise(contenders[index].case_name, contenders[index].subject, times[index]));
    return rows;
}

/// Keeps the compiler from dropping work whose result is otherwise unused.
inline void keep(const void* result) {
    [[maybe_unused]] static const void* volatile kept = nullptr;
    kept = result;
    std::atomic_signal_fence(std::memory_order_seq_cst);
}

}  // namespace laige::cli
