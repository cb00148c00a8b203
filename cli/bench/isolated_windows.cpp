#include <cstdint>

#include <windows.h>

#include "isolated.hpp"
#include "timing.hpp"

namespace laige::cli {
namespace {

double processor_microseconds() {
    FILETIME created{};
    FILETIME ended{};
    FILETIME kernel{};
    FILETIME user{};
    ::GetProcessTimes(::GetCurrentProcess(), &created, &ended, &kernel, &user);
    const auto tenths = [](FILETIME time) { return std::uint64_t{time.dwHighDateTime} << 32 | time.dwLowDateTime; };
    return static_cast<double>(tenths(kernel) + tenths(user)) / 10;
}

}  // namespace

IsolatedRun run_isolated(const std::function<void()>& work) {
    const double before = processor_microseconds();
    const double wall_us = microseconds_of(work);
    return {wall_us, processor_microseconds() - before, std::nullopt};
}

}  // namespace laige::cli
