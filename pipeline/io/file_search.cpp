#include <algorithm>

#include "laige/files.hpp"

namespace laige {

std::vector<std::filesystem::path> FileSearch::find() const {
    std::vector<std::filesystem::path> files;
    std::error_code error;
    for (std::filesystem::directory_iterator entry(folder, error), end; entry != end; entry.increment(error)) {
        const std::filesystem::path name = entry->path().filename();
        // macOS leaves "._" files beside those that it copies.
        if (name.extension() == extension && !name.native().starts_with('.'))
            files.push_back(normal_form(folder / name));
    }
    std::ranges::sort(files);
    return files;
}

}  // namespace laige
