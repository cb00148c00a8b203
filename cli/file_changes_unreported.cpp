#include <thread>

#include "file_changes.hpp"

// For a system whose reports laige does not read. Changes are then found by looking now and then.
namespace laige::cli {

FileVersion version_of(const std::filesystem::path& path) {
    std::error_code missing;
    const auto written = std::filesystem::last_write_time(path, missing);
    if (missing) return {};
    return {0, static_cast<std::int64_t>(std::filesystem::file_size(path, missing)),
            std::chrono::duration_cast<std::chrono::nanoseconds>(
                std::chrono::file_clock::to_sys(written).time_since_epoch())};
}

struct ChangeListener::State {};

ChangeListener::ChangeListener() = default;

ChangeListener::~ChangeListener() = default;

void ChangeListener::listen_to(std::span<const std::filesystem::path> /*paths*/) {}

bool ChangeListener::hear(std::chrono::milliseconds patience) {
    std::this_thread::sleep_for(patience);
    return false;
}

}  // namespace laige::cli
