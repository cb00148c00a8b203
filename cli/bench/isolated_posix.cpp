#include <array>
#include <cstdio>
#include <stdexcept>

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "isolated.hpp"
#include "timing.hpp"

namespace laige::cli {
namespace {

#ifdef __APPLE__
constexpr double rss_units_per_mib = 1 << 20;
#else
constexpr double rss_units_per_mib = 1 << 10;
#endif

[[noreturn]] void run_child(const std::function<void()>& work, int answer) {
    try {
        const double time = microseconds_of(work);
        ::_exit(::write(answer, &time, sizeof time) == sizeof time ? 0 : 1);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
    }
    ::_exit(1);
}

double microseconds_in(timeval time) {
    return static_cast<double>(time.tv_sec) * 1e6 + static_cast<double>(time.tv_usec);
}

}  // namespace

IsolatedRun run_isolated(const std::function<void()>& work) {
    std::array<int, 2> pipe{};
    if (::pipe(pipe.data()) != 0) throw std::runtime_error("cannot make a pipe");
    const pid_t child = ::fork();
    if (child == 0) run_child(work, pipe[1]);
    ::close(pipe[1]);
    IsolatedRun run;
    const bool answered = ::read(pipe[0], &run.wall_us, sizeof run.wall_us) == sizeof run.wall_us;
    ::close(pipe[0]);
    rusage usage{};
    if (child < 0 || ::wait4(child, nullptr, 0, &usage) != child || !answered)
        throw std::runtime_error("a benchmark's process failed");
    run.processor_us = microseconds_in(usage.ru_utime) + microseconds_in(usage.ru_stime);
    run.peak_mib = static_cast<double>(usage.ru_maxrss) / rss_units_per_mib;
    return run;
}

}  // namespace laige::cli
