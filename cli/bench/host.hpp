#pragma once

#include <optional>
#include <string>

namespace laige::cli {

/// The machine and the build that a benchmark's figures belong to.
struct BenchHost {
    std::string processor;
    std::string compiler;
    bool optimised = false;
};

BenchHost describe_host();

std::optional<std::string> processor_name();

}  // namespace laige::cli
