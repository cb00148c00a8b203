#include "io/temporary_file.hpp"

#include <string>

namespace laige {

TemporaryFile::TemporaryFile(const std::filesystem::path& folder, bool secret, std::error_code& error) {
    const auto name = [&](int number) { return folder / (".laige-" + std::to_string(number) + ".tmp"); };
    constexpr int always_checked = 16;
    constexpr int most = 10'000;
    int checked = 0;
    while (remove_if_abandoned(name(checked)) || checked < always_checked) ++checked;

    for (int number = 0; number < most; ++number) {
        path_ = name(number);
        error = create(secret);
        if (error != std::errc::file_exists) return;
    }
    error = std::make_error_code(std::errc::device_or_resource_busy);
}

}  // namespace laige
