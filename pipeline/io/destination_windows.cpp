#include <string_view>

#include "internal/file_windows.hpp"
#include "io/destination.hpp"
#include "io/temporary_file.hpp"

namespace laige {
namespace {

namespace fs = std::filesystem;

bool is_device(const fs::path& full) {
    return full.native().starts_with(LR"(\\.\)");
}

/// Where an existing file or folder really is, or empty.
fs::path final_path(const fs::path& path) {
    const windows::Handle file = windows::open(path, FILE_READ_ATTRIBUTES);
    if (!file) return {};
    const std::wstring text = windows::text_from(
        [&](wchar_t* buffer, DWORD size) { return ::GetFinalPathNameByHandleW(file.get(), buffer, size, 0); });
    // std::filesystem does not know these prefixes.
    constexpr std::wstring_view network = LR"(\\?\UNC\)";
    constexpr std::wstring_view local = LR"(\\?\)";
    if (text.starts_with(network)) return LR"(\\)" + text.substr(network.size());
    return text.starts_with(local) ? text.substr(local.size()) : text;
}

}  // namespace

fs::path resolved(const fs::path& path, std::error_code& error) {
    fs::path full = windows::full_path(path);
    if (full.empty()) error = std::make_error_code(std::errc::invalid_argument);
    if (is_device(full)) return full;
    fs::path rest;
    for (fs::path start = full; start.has_relative_path(); start = start.parent_path()) {
        if (const fs::path real = final_path(start); !real.empty()) return start == full ? real : real / rest;
        rest = start == full ? start.filename() : start.filename() / rest;
    }
    return full;
}

bool is_special(const fs::path& path) {
    std::error_code missing;
    return is_device(path) || fs::is_directory(path, missing);
}

std::error_code write_through(const fs::path& path, std::span<const std::byte> bytes) {
    const windows::Handle file = windows::open(path, GENERIC_WRITE);
    return file ? write_all(file.get(), bytes) : windows::last_error();
}

}  // namespace laige
