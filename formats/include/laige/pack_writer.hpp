#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "laige/pack_records.hpp"

namespace laige {

struct EncodedPage {
    std::vector<std::byte> pixels;
    std::vector<std::byte> coverage;

    /// Adds the rows that follow. The texels so far must be a multiple of four.
    void append(const EncodedPage& rows) {
        pixels.insert(pixels.end(), rows.pixels.begin(), rows.pixels.end());
        coverage.insert(coverage.end(), rows.coverage.begin(), rows.coverage.end());
    }
};

struct EncodedChunk {
    glm::ivec2 at{};
    ChunkSummary summary;
    std::vector<std::byte> block;
    std::uint64_t digest = 0;          ///< Of the tiles and heights, whatever their keys and their compression.
    std::vector<std::byte> tallies{};  ///< A pack has them only if every chunk does.
};

/// Compresses for a `PackWriter`. Each thread needs its own, and all give the same bytes.
class PackEncoder {
public:
    PackEncoder();
    ~PackEncoder();

    /// Both spans run over a page, or some of its rows, row by row.
    EncodedPage page(std::span<const std::uint8_t> rgba, std::span<const Coverage> coverage);
    /// There are slopes exactly if the tilemap has a `highest_rise`.
    EncodedChunk chunk(glm::ivec2 at, std::span<const TableCell> cells, std::span<const Slope> slopes = {});
    std::vector<std::byte> height_levels(std::span<const std::uint16_t> levels);

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// Collects a pack's tables and compressed data. It checks nothing: meaning is the reader's to verify.
class PackWriter {
public:
    PackTables& tables() { return tables_; }

    /// Equal texts share their bytes.
    Range add_text(std::string_view text);

    /// These append to `tables().pages` and `tables().chunks`.
    void add(const EncodedPage& page);
    void add(const EncodedChunk& chunk);

    /// For `HeightMapRecord::levels`.
    Blob add_to_pixels(const std::vector<std::byte>& bytes);

    /// For `SceneRecord::map_digest`, once the scene's tiles, tilemaps and chunks are in the tables.
    std::uint64_t map_digest(const SceneRecord& scene) const;

    /// Frees each page as it copies it, so that the pack is in memory only once.
    std::vector<std::byte> finish() &&;
    std::vector<std::byte> finish() const& { return PackWriter(*this).finish(); }

private:
    PackTables tables_;
    std::unordered_map<std::string, Range> texts_;
    std::vector<std::vector<std::byte>> pixel_blobs_;
    std::size_t pixels_size_ = 0;
    std::vector<std::byte> blocks_;
    std::vector<std::byte> tallies_;
    bool all_tallied_ = true;
    std::vector<std::uint64_t> chunk_digests_;
};

}  // namespace laige
