#include "laige/file_version.hpp"

namespace laige {

FileVersion version_of(const std::filesystem::path& path) {
    std::error_code missing;
    const auto written = std::filesystem::last_write_time(path, missing);
    if (missing) return {};
    return {0, static_cast<std::int64_t>(std::filesystem::file_size(path, missing)),
            std::chrono::duration_cast<std::chrono::nanoseconds>(
                std::chrono::file_clock::to_sys(written).time_since_epoch())};
}

}  // namespace laige
