#include "laige/pack_writer.hpp"

#include <algorithm>
#include <bit>
#include <new>
#include <string>
#include <unordered_map>
#include <utility>

#include <zstd.h>

#include "container.hpp"
#include "varints.hpp"
#include "wire.hpp"

namespace laige {
namespace {

using Bytes = std::vector<std::byte>;

constexpr int page_level = 9;
constexpr int block_level = 3;

template <class Record>
Bytes encode(const std::vector<Record>& table) {
    Bytes bytes(table.size() * wire::size_of<Record>());
    std::byte* at = bytes.data();
    for (const Record& record : table) wire::store(at, record);
    return bytes;
}

struct Content {
    std::uint32_t tag;
    std::size_t record_size;
    std::vector<Bytes> pieces;
    std::uint16_t flags = 0;
};

std::vector<Bytes> one_piece(Bytes bytes) {
    std::vector<Bytes> pieces;
    pieces.push_back(std::move(bytes));
    return pieces;
}

Bytes assemble(std::span<Content> contents) {
    const std::size_t index_end = container::header_size + contents.size() * container::section_size;
    std::size_t size = index_end;
    for (const Content& content : contents) {
        size = container::padded(size);
        for (const Bytes& piece : content.pieces) size += piece.size();
    }

    Bytes file;
    file.reserve(size);
    file.resize(index_end);
    std::byte* index = file.data() + container::header_size;
    for (Content& content : contents) {
        const std::size_t offset = file.size();
        for (Bytes& piece : content.pieces) {
            file.insert(file.end(), piece.begin(), piece.end());
            piece = Bytes();
        }
        const std::size_t length = file.size() - offset;
        file.resize(std::min(size, offset + container::padded(length)));
        const bool lazy = content.tag == container::blocks_tag;
        wire::store(
            index, container::Section{content.tag, content.flags, static_cast<std::uint16_t>(content.record_size),
                                      offset, length, lazy ? 0 : container::checksum(std::span(file).subspan(offset))});
    }
    container::Header header{container::magic, pack_version, static_cast<std::uint32_t>(contents.size()), size, 0};
    std::byte* at = file.data();
    wire::store(at, header);
    header.checksum = container::checksum({file.data(), index_end});
    at = file.data();
    wire::store(at, header);
    return file;
}

Blob append(Bytes& section, const Bytes& bytes) {
    const Blob blob{section.size(), static_cast<std::uint32_t>(bytes.size())};
    section.insert(section.end(), bytes.begin(), bytes.end());
    return blob;
}

/// As internal/tallies.hpp reads them.
Bytes tally(std::span<const TableCell> cells) {
    const auto half = std::size_t{1} << (std::countr_zero(cells.size()) / 2 - 1);
    Bytes bytes;
    std::vector<std::pair<std::uint32_t, std::size_t>> counts;
    for (const std::size_t corner : {std::size_t{0}, half, 2 * half * half, 2 * half * half + half}) {
        counts.clear();
        std::size_t heights = 0;
        for (std::size_t row = 0; row < half; ++row) {
            for (const TableCell& cell : cells.subspan(corner + row * 2 * half, half)) {
                if (cell.tile == 0) continue;
                const auto known = std::ranges::find(counts, cell.tile, &decltype(counts)::value_type::first);
                ++(known != counts.end() ? *known : counts.emplace_back(cell.tile, 0)).second;
                heights += cell.height + max_height;
            }
        }
        append_varint(bytes, counts.size());
        for (const auto& [tile, count] : counts) {
            append_varint(bytes, tile);
            append_varint(bytes, count);
        }
        append_varint(bytes, heights);
    }
    return bytes;
}

}  // namespace

struct PackEncoder::State {
    std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context{ZSTD_createCCtx(), ZSTD_freeCCtx};
    Bytes room;

    Bytes compress(std::span<const std::byte> bytes, int level) {
        room.resize(std::max(room.size(), ZSTD_compressBound(bytes.size())));
        const std::size_t size =
            ZSTD_compressCCtx(context.get(), room.data(), room.size(), bytes.data(), bytes.size(), level);
        // The output cannot be too small, which leaves only memory to run out.
        if (ZSTD_isError(size) != 0) throw std::bad_alloc();
        return {room.data(), room.data() + size};
    }
};

PackEncoder::PackEncoder() : state_(std::make_unique<State>()) {
    if (!state_->context) throw std::bad_alloc();
}

PackEncoder::~PackEncoder() = default;

EncodedPage PackEncoder::page(std::span<const std::uint8_t> rgba, std::span<const Coverage> coverage) {
    Bytes packed(container::coverage_bytes(coverage.size()));
    for (std::size_t i = 0; i < coverage.size(); ++i)
        packed[i / 4] |= static_cast<std::byte>(coverage[i]) << (i % 4 * 2);
    return {state_->compress(std::as_bytes(rgba), page_level), state_->compress(packed, page_level)};
}

EncodedChunk PackEncoder::chunk(glm::ivec2 at, std::span<const TableCell> cells, std::span<const Slope> slopes) {
    Bytes plain(cells.size() * container::block_bytes_per_cell(!slopes.empty()));
    std::byte* out = plain.data();
    container::for_each_block_value(cells, slopes, [&](auto value) { wire::store(out, value); });
    EncodedChunk chunk{at, summarise(cells), state_->compress(plain, block_level)};

    out = plain.data();
    for (const TableCell& cell : cells) wire::store(out, cell.tile);
    for (const TableCell& cell : cells) wire::store(out, cell.height);
    chunk.digest = container::checksum({plain.data(), out});
    chunk.tallies = tally(cells);
    return chunk;
}

std::vector<std::byte> PackEncoder::height_levels(std::span<const std::uint16_t> levels) {
    Bytes plain(levels.size_bytes());
    for (std::byte* out = plain.data(); const std::uint16_t level : levels) wire::store(out, level);
    return state_->compress(plain, block_level);
}

Range PackWriter::add_text(std::string_view text) {
    const Range next{static_cast<std::uint32_t>(tables_.strings.size()), static_cast<std::uint32_t>(text.size())};
    const auto [entry, added] = texts_.try_emplace(std::string(text), next);
    if (added) tables_.strings += text;
    return entry->second;
}

Blob PackWriter::add_to_pixels(const Bytes& bytes) {
    pixel_blobs_.push_back(bytes);
    return {std::exchange(pixels_size_, pixels_size_ + bytes.size()), static_cast<std::uint32_t>(bytes.size())};
}

void PackWriter::add(const EncodedPage& page) {
    tables_.pages.push_back({add_to_pixels(page.pixels), add_to_pixels(page.coverage)});
}

void PackWriter::add(const EncodedChunk& chunk) {
    const ChunkSummary summary = chunk.summary.filled > 0 ? chunk.summary : container::summary_without_tiles;
    tables_.chunks.push_back({static_cast<std::int16_t>(chunk.at.x), static_cast<std::int16_t>(chunk.at.y), summary,
                              append(blocks_, chunk.block), container::checksum(chunk.block)});
    chunk_digests_.push_back(chunk.digest);
    append(tallies_, chunk.tallies);
    all_tallied_ = all_tallied_ && !chunk.tallies.empty();
}

std::uint64_t PackWriter::map_digest(const SceneRecord& scene) const {
    Bytes bytes;
    const auto add_numbers = [&](auto... numbers) { (wire::append(bytes, numbers), ...); };
    const auto add_name = [&](Range name) {
        add_numbers(name.count);
        for (const char letter : tables_.text(name)) add_numbers(letter);
    };
    add_name(scene.name);
    add_numbers(scene.chunk_shift, scene.tiles.count, scene.tilemaps.count);
    for (const TileRecord& tile : slice(tables_.tiles, scene.tiles)) add_name(tile.name);
    for (const TilemapRecord& tilemap : slice(tables_.tilemaps, scene.tilemaps)) {
        add_name(tilemap.name);
        add_numbers(tilemap.kind, tilemap.follows(), tilemap.chunks.count);
        for (std::uint32_t chunk = tilemap.chunks.first; tilemap.chunks.contains(chunk); ++chunk)
            add_numbers(tables_.chunks[chunk].x, tables_.chunks[chunk].y, chunk_digests_[chunk]);
    }
    return container::checksum(bytes);
}

std::vector<std::byte> PackWriter::finish() && {
    const auto strings = std::as_bytes(std::span(tables_.strings));
    std::vector<Content> contents;
    contents.push_back({container::strings_tag, 1, one_piece({strings.begin(), strings.end()})});
    container::for_each_table(tables_, [&]<class Record>(std::uint32_t tag, const std::vector<Record>& table) {
        if (!table.empty()) contents.push_back({tag, wire::size_of<Record>(), one_piece(encode(table))});
    });
    contents.push_back({container::pixels_tag, 1, std::move(pixel_blobs_)});
    if (all_tallied_ && !tallies_.empty())
        contents.push_back({container::tallies_tag, 1, one_piece(std::move(tallies_)), container::Section::optional});
    contents.push_back({container::blocks_tag, 1, one_piece(std::move(blocks_))});
    return assemble(contents);
}

}  // namespace laige
