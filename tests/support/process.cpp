#include "support/process.hpp"

#include <chrono>
#include <thread>

namespace laige::test {

std::string Process::next_log() {
    static int started = 0;
    return ".process-" + std::to_string(++started);
}

std::string Process::out() const {
    return workspace_.read(log_ + ".out");
}

std::string Process::err() const {
    return workspace_.read(log_ + ".err");
}

Outcome Process::wait() {
    if (!eventually([&] { return !running(); })) throw std::runtime_error("a program did not end");
    return {status_.value_or(0), out(), err()};
}

bool eventually(const std::function<bool()>& condition) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(60);
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline) return false;
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    return true;
}

}  // namespace laige::test
