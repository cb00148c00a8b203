#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include <fmt/format.h>

namespace laige::cli {

inline std::string byte_size(std::uint64_t bytes) {
    const auto real = static_cast<double>(bytes);
    if (bytes < 1024) return fmt::format("{} B", bytes);
    return bytes < (1 << 20) ? fmt::format("{:.1f} KiB", real / 1024) : fmt::format("{:.1f} MiB", real / (1 << 20));
}

/// "1 tile", "2 tiles".
inline std::string counted(std::uint64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace laige::cli
