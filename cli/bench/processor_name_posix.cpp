#include <fstream>

#include "host.hpp"

namespace laige::cli {

std::optional<std::string> processor_name() {
    std::ifstream cpuinfo("/proc/cpuinfo");
    for (std::string line; std::getline(cpuinfo, line);) {
        const auto colon = line.find(": ");
        if (line.starts_with("model name") && colon != std::string::npos) return line.substr(colon + 2);
    }
    return std::nullopt;
}

}  // namespace laige::cli
