#include <algorithm>
#include <cstring>
#include <string>
#include <utility>
#include <vector>

#include "internal/file_windows.hpp"
#include "io/temporary_file.hpp"

// A file's lock is a handle that does not share the right to delete it.
namespace laige {
namespace {

namespace fs = std::filesystem;

/// How a rename treats a file that has the new name already.
enum class Replacing : std::uint8_t {
    never = 0,
    if_closed = 1,
    even_if_open = 3,  ///< NTFS has it since Windows 10. FAT, shared folders and Wine 8 do not.
};

std::error_code rename_open_file(HANDLE file, const fs::path& target, Replacing replacing) {
    const std::wstring name = windows::full_path(target);
    const std::size_t name_bytes = name.size() * sizeof(wchar_t);
    std::vector<std::byte> bytes(sizeof(FILE_RENAME_INFO) + name_bytes);
    const auto flags = static_cast<DWORD>(replacing);
    std::memcpy(bytes.data(), &flags, sizeof flags);
    reinterpret_cast<FILE_RENAME_INFO*>(bytes.data())->FileNameLength = static_cast<DWORD>(name_bytes);
    std::memcpy(bytes.data() + offsetof(FILE_RENAME_INFO, FileName), name.data(), name_bytes);
    // MinGW-w64 10 leaves out FileRenameInfoEx.
    const auto request = static_cast<FILE_INFO_BY_HANDLE_CLASS>(replacing == Replacing::even_if_open ? 22 : 3);
    const BOOL renamed = ::SetFileInformationByHandle(file, request, bytes.data(), static_cast<DWORD>(bytes.size()));
    return renamed != 0 ? std::error_code() : windows::last_error();
}

bool is_missing(const fs::path& path) {
    return ::GetFileAttributesW(path.c_str()) == INVALID_FILE_ATTRIBUTES && ::GetLastError() == ERROR_FILE_NOT_FOUND;
}

void delete_on_close(HANDLE file) {
    FILE_DISPOSITION_INFO disposition{TRUE};
    ::SetFileInformationByHandle(file, FileDispositionInfo, &disposition, sizeof disposition);
}

/// In two steps, between which the target is missing. The earlier file goes when its last reader closes it.
std::error_code rename_past_readers(HANDLE file, const fs::path& target) {
    const windows::Handle earlier = windows::open(target, DELETE | FILE_READ_ATTRIBUTES);
    const auto facts = windows::facts_of(earlier);
    if (!facts) return windows::last_error();
    if ((facts->attributes & (FILE_ATTRIBUTE_READONLY | FILE_ATTRIBUTE_DIRECTORY)) != 0)
        return std::make_error_code(std::errc::permission_denied);
    const fs::path aside = target.parent_path() / (".laige-" + std::to_string(facts->index) + ".old");
    if (const std::error_code error = rename_open_file(earlier.get(), aside, Replacing::never)) return error;
    const std::error_code error = rename_open_file(file, target, Replacing::never);
    // If it cannot go back, another writer has filled its place.
    if (!error || rename_open_file(earlier.get(), target, Replacing::never) == std::errc::file_exists)
        delete_on_close(earlier.get());
    return error;
}

std::error_code rename_over(HANDLE file, const fs::path& target) {
    if (!rename_open_file(file, target, Replacing::even_if_open)) return {};
    const std::error_code error = rename_open_file(file, target, Replacing::if_closed);
    return error == std::errc::permission_denied ? rename_past_readers(file, target) : error;
}

}  // namespace

std::error_code write_all(OpenFile file, std::span<const std::byte> bytes) {
    for (DWORD count = 0; !bytes.empty(); bytes = bytes.subspan(count)) {
        const auto wanted = static_cast<DWORD>(std::min<std::size_t>(bytes.size(), 1 << 24));
        if (::WriteFile(file, bytes.data(), wanted, &count, nullptr) == 0) return windows::last_error();
    }
    return {};
}

bool TemporaryFile::remove_if_abandoned(const fs::path& path) {
    return ::DeleteFileW(path.c_str()) != 0 || ::GetLastError() == ERROR_SHARING_VIOLATION;
}

std::error_code TemporaryFile::create(bool /*secret*/) {
    file_ = windows::open(path_, GENERIC_WRITE | DELETE, FILE_SHARE_READ, CREATE_NEW, FILE_ATTRIBUTE_NORMAL).release();
    if (file_ != no_open_file) return {};
    const std::error_code error = windows::last_error();
    // A deleted file keeps its name while some program has it open, and access to it is then denied.
    const bool taken = error == std::errc::permission_denied && !is_missing(path_);
    return taken ? std::make_error_code(std::errc::file_exists) : error;
}

TemporaryFile::~TemporaryFile() {
    if (file_ == no_open_file) return;
    delete_on_close(file_);
    ::CloseHandle(file_);
}

std::error_code TemporaryFile::prepare_to_replace(const fs::path& /*target*/) const {
    return ::FlushFileBuffers(file_) != 0 ? std::error_code() : windows::last_error();
}

std::error_code TemporaryFile::rename_to(const fs::path& target) {
    std::error_code error = rename_over(file_, target);
    // Virus scanners and other writers hold a file for a moment.
    for (DWORD pause = 1; error && pause < 1000; pause *= 2) {
        ::Sleep(pause);
        error = rename_over(file_, target);
    }
    if (!error) ::CloseHandle(std::exchange(file_, no_open_file));
    return error;
}

}  // namespace laige
