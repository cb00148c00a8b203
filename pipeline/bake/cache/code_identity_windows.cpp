#include <array>

#include <windows.h>
// It needs the header above.
#include <psapi.h>

#include "bake/cache/code_identity.hpp"
#include "internal/file_windows.hpp"

namespace laige {
namespace {

/// Windows lets nobody write to a loaded file, so its size and age stand for its code.
std::optional<Digest> identify_loaded_code() {
    std::array<HMODULE, 256> modules{};
    DWORD bytes = 0;
    if (::EnumProcessModules(::GetCurrentProcess(), modules.data(), sizeof modules, &bytes) == 0 ||
        bytes > sizeof modules)
        return std::nullopt;
    Hasher hasher("code");
    std::wstring path(32768, L'\0');
    for (HMODULE module : std::span(modules).first(bytes / sizeof(HMODULE))) {
        const DWORD length = ::GetModuleFileNameW(module, path.data(), static_cast<DWORD>(path.size()));
        const auto file = windows::facts_at(path.substr(0, length));
        if (!file) return std::nullopt;
        hasher.add(file->index, file->size, file->written);
    }
    return hasher.digest();
}

/// Taken before `main`, since a window's drivers come later and must not set the viewer apart from other commands.
const std::optional<Digest> code_at_start = identify_loaded_code();

}  // namespace

std::optional<Digest> code_identity() {
    return code_at_start;
}

}  // namespace laige
