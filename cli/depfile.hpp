#pragma once

#include <cstdint>
#include <filesystem>
#include <span>

namespace laige::cli {

enum class DepfileReader : std::uint8_t {
    make_or_ninja,
    cmake,  ///< It rewrites a depfile for those two, and loses all escapes but that of a space.
};

/// Writes a rule by which `pack` depends on `sources`. A source whose name the reader would mistake is named through a
/// symbolic link in the folder `DEPFILE.links`, which has the source's age and is missing when the source is.
/// Where links cannot be made, as on Windows, it is thus always missing, and the pack is baked on every build.
void write_depfile(const std::filesystem::path& depfile, const std::filesystem::path& pack,
                   std::span<const std::filesystem::path> sources, DepfileReader reader);

}  // namespace laige::cli
