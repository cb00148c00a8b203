#include <cstdlib>

#include "laige/bake.hpp"

namespace laige {

std::filesystem::path user_cache_folder() {
    const auto variable = [](const wchar_t* name) {
        const wchar_t* value = ::_wgetenv(name);
        return std::filesystem::path(value ? value : L"");
    };
    if (const auto base = variable(L"XDG_CACHE_HOME"); base.is_absolute()) return base / "laige";
    const auto base = variable(L"LOCALAPPDATA");
    return base.is_absolute() ? base / "laige" / "cache" : "";
}

}  // namespace laige
