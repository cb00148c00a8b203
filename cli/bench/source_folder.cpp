#include "source_folder.hpp"

#include <random>
#include <stdexcept>

#include <fmt/format.h>

#include "failure.hpp"
#include "laige/bake.hpp"
#include "laige/bake_notes.hpp"
#include "laige/files.hpp"

namespace laige::cli {

SourceFolder::SourceFolder() {
    do {
        folder_ = std::filesystem::temp_directory_path() / fmt::format("laige-bench-{:08x}", std::random_device()());
    } while (!std::filesystem::create_directory(folder_));
}

SourceFolder::~SourceFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
}

std::filesystem::path SourceFolder::write(const std::string& name, const std::string& text) const {
    require(replace_file(folder_ / name, text));
    return folder_ / name;
}

void SourceFolder::write(const std::string& name, const Image& image) const {
    require(write_png(folder_ / name, image));
}

std::string SourceFolder::write_grid(const std::string& name, int side,
                                     const std::function<int(int, int)>& entry) const {
    constexpr std::string_view digits = "0123456789abcdef";
    std::string text;
    text.reserve(std::size_t{2} * side * side);
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const int digit = entry(x, y);
            text += {digit < 0 ? '.' : digits.at(digit), x + 1 < side ? ',' : '\n'};
        }
    }
    write(name, text);
    return "{file: " + name + "}";
}

std::vector<std::byte> bake_source(const std::filesystem::path& scene, const std::filesystem::path& cache_folder) {
    Diagnostics diagnostics;
    BakeNotes notes(cache_folder, {&scene, 1}, "images");
    const Scene read = read_scene(scene, diagnostics, {}, &notes);
    auto bytes = bake({&read, 1}, diagnostics, {}, cache_folder);
    if (!bytes) throw std::runtime_error(diagnostics.report());
    notes.save();
    return std::move(*bytes);
}

}  // namespace laige::cli
