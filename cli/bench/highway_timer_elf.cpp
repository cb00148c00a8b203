#include <cstdint>

#include <hwy/nanobenchmark.h>

// Highway 1.0.3's shared library calibrates a timer whenever it is loaded, which takes 4 ms of every command. Only its
// own benchmarks use the result. The dynamic linker prefers this definition to the library's.
std::uint64_t hwy::platform::TimerResolution() {
    return 1;
}
