#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "byte_source.hpp"
#include "container.hpp"
#include "laige/pack.hpp"

namespace laige {

/// What opening a pack reads.
struct PackContents {
    PackTables tables;
    std::vector<SectionInfo> sections;
    std::vector<std::byte> own_pixels;          ///< Empty if the source is in memory.
    std::span<const std::byte> pixels;          ///< Still compressed.
    std::optional<container::Section> tallies;  ///< Not read until they are needed.
    std::uint64_t blocks_offset = 0;
    std::uint64_t blocks_size = 0;
};

struct Pack::Data : PackContents {
    std::string path;  ///< Empty for a pack in memory.
    std::unique_ptr<ByteSource> source;
    std::vector<std::vector<std::byte>> coverage;           ///< One for each page.
    std::vector<std::vector<std::uint16_t>> height_levels;  ///< One for each height map.

    static Result<Pack> load(std::string path, Result<std::unique_ptr<ByteSource>> source);

    tl::unexpected<Error> blame(const Error& error) const {
        return fail(error.code, path.empty() ? error.message : path + ": " + error.message);
    }
};

inline Error damaged(const std::string& what) {
    return {ErrorCode::damaged, "the pack is damaged: " + what};
}

/// Verifies its checksum.
Result<std::vector<std::byte>> read_section(const ByteSource& source, const container::Section& section);

/// Verifies the header, the index and every checksum but those of the tallies and the tile blocks.
Result<> read_container(const ByteSource& source, PackContents& contents);

/// Together these verify that every index, rectangle, enum and number in the tables means something. Each gives the
/// tag of the first section at fault, or null. Scenes rely on the art having passed.
const char* fault_in_art(const PackContents& contents);
const char* fault_in_scenes(const PackContents& contents);

}  // namespace laige
