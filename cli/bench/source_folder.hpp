#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "laige/image.hpp"

namespace laige::cli {

/// A temporary folder of sources, removed with its owner. A write that fails throws.
class SourceFolder {
public:
    SourceFolder();
    SourceFolder(const SourceFolder&) = delete;
    SourceFolder& operator=(const SourceFolder&) = delete;
    ~SourceFolder();

    std::filesystem::path operator/(const std::string& name) const { return folder_ / name; }

    std::filesystem::path write(const std::string& name, const std::string& text) const;
    void write(const std::string& name, const Image& image) const;

    /// A square grid of hex digits, in which a negative entry is an empty cell. Gives the YAML that names it.
    std::string write_grid(const std::string& name, int side, const std::function<int(int, int)>& entry) const;

private:
    std::filesystem::path folder_;
};

/// Throws the scene's errors. Without a folder, nothing is cached.
std::vector<std::byte> bake_source(const std::filesystem::path& scene, const std::filesystem::path& cache_folder = {});

}  // namespace laige::cli
