#include <cstdlib>

#include "laige/bake.hpp"

namespace laige {

std::filesystem::path user_cache_folder() {
    const auto variable = [](const char* name) {
        const char* value = std::getenv(name);
        return std::filesystem::path(value ? value : "");
    };
    // The XDG specification has a relative path ignored.
    for (const std::filesystem::path& base : {variable("XDG_CACHE_HOME"), variable("HOME") / ".cache"}) {
        if (base.is_absolute()) return base / "laige";
    }
    return {};
}

}  // namespace laige
