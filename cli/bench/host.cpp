#include "host.hpp"

namespace laige::cli {
namespace {

#if defined(__clang__)
const std::string compiler = __VERSION__;
#elif defined(__GNUC__)
const std::string compiler = "GCC " __VERSION__;
#else
const std::string compiler = "MSVC " + std::to_string(_MSC_FULL_VER);
#endif

#if defined(__OPTIMIZE__) || (defined(_MSC_VER) && !defined(_DEBUG))
constexpr bool optimised = true;
#else
constexpr bool optimised = false;
#endif

}  // namespace

BenchHost describe_host() {
    return {.processor = processor_name().value_or("unknown processor"), .compiler = compiler, .optimised = optimised};
}

}  // namespace laige::cli
