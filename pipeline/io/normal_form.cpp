#include "laige/files.hpp"

namespace laige {

std::filesystem::path normal_form(const std::filesystem::path& path) {
    using Path = std::filesystem::path;
    const auto starts_with_two_separators = [](const Path& whole) {
        const Path::string_type separators{'/', Path::preferred_separator};
        return whole.native().find_first_not_of(separators) == 2;
    };
    Path normal = path.lexically_normal();
    if (!starts_with_two_separators(path) || starts_with_two_separators(normal)) return normal;
    return Path::preferred_separator + normal.native();
}

}  // namespace laige
