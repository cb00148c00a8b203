#include "progress_meter.hpp"

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <string>

#include <fmt/format.h>

#include "system.hpp"

namespace laige::cli {

ProgressMeter::ProgressMeter() {
    if (errors_go_to_terminal()) drawer_ = std::jthread([this](const std::stop_token& stop) { draw_until(stop); });
}

void ProgressMeter::show(const BakeProgress& progress) {
    const std::scoped_lock lock(mutex_);
    progress_ = progress;
}

void ProgressMeter::draw_until(const std::stop_token& stop) {
    using namespace std::chrono_literals;
    const auto start = std::chrono::steady_clock::now();
    // The line is wiped with spaces, so the terminal need only understand a carriage return.
    std::size_t width = 0;
    std::unique_lock lock(mutex_);
    for (auto pause = 1000ms; !stopped_.wait_for(lock, stop, pause, [&] { return stop.stop_requested(); });
         pause = 100ms) {
        std::string line =
            fmt::format("baking, {} s: {}", (std::chrono::steady_clock::now() - start) / 1s, progress_.task);
        if (progress_.total > 1) line += fmt::format(", {} of {}", progress_.done, progress_.total);
        width = std::max(width, line.size());
        std::fputs(fmt::format("\r{:{}}", line, width).c_str(), stderr);
    }
    if (width > 0) std::fputs(fmt::format("\r{:{}}\r", "", width).c_str(), stderr);
}

}  // namespace laige::cli
