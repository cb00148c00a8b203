#include <string>

#include <windows.h>

#include "laige/program_folder.hpp"

namespace laige {

std::filesystem::path program_folder() {
    constexpr DWORD longest_path = 32768;
    std::wstring path(longest_path, L'\0');
    path.resize(GetModuleFileNameW(nullptr, path.data(), longest_path));
    return std::filesystem::path(path).parent_path();
}

}  // namespace laige
