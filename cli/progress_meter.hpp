#pragma once

#include <condition_variable>
#include <mutex>
#include <stop_token>
#include <thread>

#include "laige/bake.hpp"

namespace laige::cli {

/// One line on standard error, if that is a terminal. It appears after a second, and is wiped with its owner. A thread
/// of its own draws it, so that it moves through a long step too.
class ProgressMeter {
public:
    ProgressMeter();

    void show(const BakeProgress& progress);

private:
    void draw_until(const std::stop_token& stop);

    std::mutex mutex_;
    std::condition_variable_any stopped_;
    BakeProgress progress_;
    std::jthread drawer_;
};

}  // namespace laige::cli
