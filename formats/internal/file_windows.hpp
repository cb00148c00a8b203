#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <system_error>

#include <windows.h>

// What the runtime, the baker and the program all ask of Windows about files.
namespace laige::windows {

struct CloseHandleCall {
    void operator()(HANDLE handle) const { ::CloseHandle(handle); }
};

/// Null where Windows has `INVALID_HANDLE_VALUE`.
using Handle = std::unique_ptr<void, CloseHandleCall>;

constexpr DWORD share_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

/// By default it opens a file or a folder that exists, and lets others write, replace and delete it.
inline Handle open(const std::filesystem::path& path, DWORD access, DWORD sharing = share_all,
                   DWORD creation = OPEN_EXISTING, DWORD flags = FILE_FLAG_BACKUP_SEMANTICS) {
    HANDLE handle = ::CreateFileW(path.c_str(), access, sharing, nullptr, creation, flags, nullptr);
    return Handle(handle == INVALID_HANDLE_VALUE ? nullptr : handle);
}

inline std::error_code last_error() {
    return {static_cast<int>(::GetLastError()), std::system_category()};
}

/// The text of a function that takes a buffer and its size, and gives the size that it needs. Empty if it fails.
std::wstring text_from(const auto& fill) {
    std::wstring text(fill(nullptr, 0), L'\0');
    const DWORD length = fill(text.data(), static_cast<DWORD>(text.size()));
    text.resize(length < text.size() ? length : 0);
    return text;
}

/// libstdc++'s `absolute` takes `\\server\share` for a folder of the current drive.
inline std::filesystem::path full_path(const std::filesystem::path& path) {
    return text_from([&](wchar_t* text, DWORD size) { return ::GetFullPathNameW(path.c_str(), size, text, nullptr); });
}

/// Times are in tenths of a microsecond since 1601.
struct FileFacts {
    DWORD volume = 0;
    std::uint64_t index = 0;
    std::uint64_t size = 0;
    std::int64_t written = 0;
    std::int64_t changed = 0;  ///< Also by a rename or a new attribute.
    DWORD attributes = 0;
};

/// Nothing for what is not on a disk.
inline std::optional<FileFacts> facts_of(const Handle& file) {
    BY_HANDLE_FILE_INFORMATION about{};
    FILE_BASIC_INFO times{};
    if (!file || ::GetFileType(file.get()) != FILE_TYPE_DISK || ::GetFileInformationByHandle(file.get(), &about) == 0 ||
        ::GetFileInformationByHandleEx(file.get(), FileBasicInfo, &times, sizeof times) == 0)
        return std::nullopt;
    return FileFacts{about.dwVolumeSerialNumber,
                     std::uint64_t{about.nFileIndexHigh} << 32 | about.nFileIndexLow,
                     std::uint64_t{about.nFileSizeHigh} << 32 | about.nFileSizeLow,
                     times.LastWriteTime.QuadPart,
                     times.ChangeTime.QuadPart,
                     about.dwFileAttributes};
}

inline std::optional<FileFacts> facts_at(const std::filesystem::path& path) {
    return facts_of(open(path, FILE_READ_ATTRIBUTES));
}

/// 1970, as a time of a file.
constexpr std::int64_t unix_epoch = 116'444'736'000'000'000;

}  // namespace laige::windows
