#include "host.hpp"

namespace laige::cli {
namespace {

#ifdef __clang__
constexpr const char* compiler = __VERSION__;
#else
constexpr const char* compiler = "GCC " __VERSION__;
#endif

#ifdef __OPTIMIZE__
constexpr bool optimised = true;
#else
constexpr bool optimised = false;
#endif

}  // namespace

BenchHost describe_host() {
    return {.processor = processor_name().value_or("unknown processor"), .compiler = compiler, .optimised = optimised};
}

}  // namespace laige::cli
