#include <cstdint>
#include <string>

#include <mach-o/dyld.h>

#include "laige/program_folder.hpp"

namespace laige {

std::filesystem::path program_folder() {
    std::uint32_t size = 0;
    _NSGetExecutablePath(nullptr, &size);
    std::string path(size, '\0');
    if (_NSGetExecutablePath(path.data(), &size) != 0) return {};
    std::error_code unknown;
    return std::filesystem::canonical(path.c_str(), unknown).parent_path();
}

}  // namespace laige
