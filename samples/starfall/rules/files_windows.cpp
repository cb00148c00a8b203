#include <string>

#include <windows.h>

#include "rules/files.hpp"

namespace starfall {

std::FILE* open_to_read(const std::filesystem::path& path) {
    return _wfopen(path.c_str(), L"rb");
}

std::error_code replace_file(const std::filesystem::path& path, std::string_view bytes) {
    const std::wstring temporary = path.native() + L"." + std::to_wstring(GetCurrentProcessId());
    HANDLE file = CreateFileW(temporary.c_str(), GENERIC_WRITE, 0, nullptr, CREATE_ALWAYS, 0, nullptr);
    if (file == INVALID_HANDLE_VALUE) return {static_cast<int>(GetLastError()), std::system_category()};
    DWORD count = 0;
    const bool written = WriteFile(file, bytes.data(), static_cast<DWORD>(bytes.size()), &count, nullptr) != 0 &&
                         FlushFileBuffers(file) != 0;
    DWORD error = written ? 0 : GetLastError();
    CloseHandle(file);
    if (written && MoveFileExW(temporary.c_str(), path.c_str(), MOVEFILE_REPLACE_EXISTING) == 0) error = GetLastError();
    if (error != 0) DeleteFileW(temporary.c_str());
    return {static_cast<int>(error), std::system_category()};
}

}  // namespace starfall
