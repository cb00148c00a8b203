// Mutants are whole packs, with right checksums, so `laige` takes a finding as it is.
#include <set>

#include <zstd.h>

#include "container.hpp"
#include "laige/pack_writer.hpp"
#include "pack_data.hpp"
#include "scalar_mutator.hpp"

namespace laige::fuzz {
namespace {

using container::Section;

std::uint64_t checksum_at(std::string_view bytes, std::uint64_t offset, std::uint64_t size) {
    return container::checksum(bytes_of(bytes.substr(std::min<std::uint64_t>(offset, bytes.size()), size)));
}

void repair_block_checksums(std::string& bytes, const Section& chunks, const Section& blocks) {
    const std::size_t step = std::max<std::size_t>(chunks.record_size, wire::size_of<ChunkRecord>());
    if (chunks.offset > bytes.size()) return;
    for (std::size_t at = chunks.offset; at + step <= bytes.size() && at - chunks.offset < chunks.size; at += step) {
        auto chunk = load_at<ChunkRecord>(bytes, at);
        chunk.checksum = checksum_at(bytes, blocks.offset + chunk.block.offset, chunk.block.size);
        store_at(bytes, at, chunk);
    }
}

void repair_checksums(std::string& bytes) {
    if (bytes.size() < container::header_size) return;
    auto header = load_at<container::Header>(bytes, 0);
    const auto entry = [](std::size_t index) { return container::header_size + index * container::section_size; };
    if (entry(header.section_count) > bytes.size()) return;
    for (std::size_t index = 0; index + 1 < header.section_count; ++index) {
        auto section = load_at<Section>(bytes, entry(index));
        if (section.tag == container::tag("CHNK"))
            repair_block_checksums(bytes, section, load_at<Section>(bytes, entry(header.section_count - 1)));
        section.checksum = checksum_at(bytes, section.offset, container::padded(section.size));
        store_at(bytes, entry(index), section);
    }
    header.file_size = bytes.size();
    header.checksum = 0;
    store_at(bytes, 0, header);
    header.checksum = checksum_at(bytes, 0, entry(header.section_count));
    store_at(bytes, 0, header);
}

class TextSource final : public ByteSource {
public:
    explicit TextSource(std::string_view bytes) : bytes_(bytes) {}

    std::uint64_t size() const override { return bytes_.size(); }

    Result<> read(std::uint64_t offset, std::span<std::byte> out) const override {
        bytes_.copy(reinterpret_cast<char*>(out.data()), out.size(), offset);
        return {};
    }

private:
    std::string_view bytes_;
};

/// A pack taken apart, with its tile blocks decompressed. What it holds need not be valid.
class PackParts {
public:
    PackParts(PackContents contents, std::string_view bytes) : contents_(std::move(contents)) {
        std::string plain(container::block_bytes_per_cell(true) << (2 * max_chunk_shift), '\0');
        for (const ChunkRecord& chunk : contents_.tables.chunks) {
            const std::uint64_t first = contents_.blocks_offset + chunk.block.offset;
            const auto block = bytes.substr(std::min<std::uint64_t>(first, bytes.size()), chunk.block.size);
            const std::size_t size = ZSTD_decompress(plain.data(), plain.size(), block.data(), block.size());
            blocks_.push_back(plain.substr(0, ZSTD_isError(size) != 0 ? 0 : size));
        }
    }

    void mutate_record(Random& random) {
        std::size_t count = 0;
        container::for_each_table(contents_.tables, [&](auto /*tag*/, auto& table) { count += !table.empty(); });
        if (count == 0) return;
        std::size_t before = below(count, random);
        container::for_each_table(contents_.tables, [&](auto /*tag*/, auto& table) {
            if (!table.empty() && before-- == 0) mutate_field(table[below(table.size(), random)], random);
        });
    }

    void mutate_block(Random& random) {
        if (blocks_.empty()) return;
        std::string& block = blocks_[below(blocks_.size(), random)];
        std::vector<TableCell> cells = cells_in(block);
        if (cells.empty() || below(4, random) == 0) {
            mutate_bytes(block, block.size() + 1);
            return;
        }
        TableCell& cell = cells[below(cells.size(), random)];
        cell.tile = static_cast<std::uint32_t>(below(4, random));
        if (below(2, random) == 0) mutate_scalar(cell.height, random);
        put_cells(cells, has_slopes(block), block);
    }

    /// Gives the cells the keys, and the chunks the summaries, that the mutated tables call for. The tables must be
    /// valid.
    void repair_cells() {
        PackTables& tables = contents_.tables;
        for (const SceneRecord& scene : tables.scenes) {
            for (const TilemapRecord& tilemap : slice(tables.tilemaps, scene.tilemaps)) {
                const KeyRule rule{scene.projection().value(), scene.depth, tilemap.layer};
                for (std::uint32_t index = tilemap.chunks.first; tilemap.chunks.contains(index); ++index)
                    repair_chunk(tables.chunks[index], blocks_[index], rule, 1 << scene.chunk_shift,
                                 tilemap.highest_rise > 0);
            }
        }
    }

    std::string assemble() const {
        PackWriter writer;
        writer.add(EncodedPage{contents_.own_pixels, {}});
        writer.tables() = contents_.tables;
        writer.tables().chunks.clear();
        for (std::size_t index = 0; index < blocks_.size(); ++index) {
            const ChunkRecord& chunk = contents_.tables.chunks[index];
            const std::string& plain = blocks_[index];
            std::vector<std::byte> block(ZSTD_compressBound(plain.size()));
            block.resize(ZSTD_compress(block.data(), block.size(), plain.data(), plain.size(), 1));
            writer.add(EncodedChunk{{chunk.x, chunk.y}, chunk.summary, std::move(block)});
        }
        return text_of(writer.finish());
    }

private:
    /// A chunk has a power of two of cells, so its size tells.
    static bool has_slopes(std::string_view block) { return block.size() % container::block_bytes_per_cell(true) == 0; }

    static std::vector<TableCell> cells_in(std::string_view block) {
        std::vector<TableCell> cells(block.size() / container::block_bytes_per_cell(has_slopes(block)));
        const std::byte* at = bytes_of(block).data();
        container::for_each_block_value(std::span(cells), std::span<Slope>(),
                                        [&](auto& value) { wire::load(at, value); });
        return cells;
    }

    /// The slopes stay as they are.
    static void put_cells(std::span<const TableCell> cells, bool sloped, std::string& block) {
        block.resize(cells.size() * container::block_bytes_per_cell(sloped));
        auto* at = reinterpret_cast<std::byte*>(block.data());
        container::for_each_block_value(cells, std::span<Slope>(), [&](auto value) { wire::store(at, value); });
    }

    static void repair_chunk(ChunkRecord& chunk, std::string& block, const KeyRule& rule, int side, bool sloped) {
        std::vector<TableCell> cells = cells_in(block);
        cells.resize(static_cast<std::size_t>(side) * side);
        for (int index = 0; TableCell & cell : cells) {
            cell = rule.cell(chunk.x * side + index % side, chunk.y * side + index / side, cell.tile, cell.height);
            ++index;
        }
        chunk.summary = summarise(cells);
        put_cells(cells, sloped, block);
    }

    PackContents contents_;
    std::vector<std::string> blocks_;
};

/// Most mutations of the whole file would shift its sections, and be refused for that alone.
void mutate_in_place(std::string& bytes, Random& random) {
    const std::size_t first = below(bytes.size() + 1, random);
    std::string window = bytes.substr(first, 32);
    mutate_bytes(window, window.size());
    bytes.replace(first, window.size(), window);
}

}  // namespace

void mutate_pack(std::string& bytes, Random& random) {
    PackContents contents;
    const bool whole = read_container(TextSource(bytes), contents).has_value();
    const std::size_t way = below(20, random);
    if (!whole || way < 5) {
        way == 0 ? mutate_bytes(bytes, bytes.size() + 64) : mutate_in_place(bytes, random);
        repair_checksums(bytes);
        return;
    }
    PackParts parts(std::move(contents), bytes);
    way < 8 ? parts.mutate_block(random) : parts.mutate_record(random);
    bytes = parts.assemble();
    if (below(4, random) == 0 || !Pack::from_memory(bytes_of(bytes))) return;
    parts.repair_cells();
    bytes = parts.assemble();
}

bool read_pack_input(std::string_view input) {
    const auto pack = Pack::from_memory(bytes_of(input));
    if (!pack) return false;
    // A game plays on without this, so a pack that fails here must still be safe.
    std::ignore = pack->verify_all();
    play(*pack);
    return true;
}

std::vector<std::string> pack_seeds() {
    const std::vector<std::string> scenes = kept_seeds("scene");
    std::vector<std::string> packs;
    packs.reserve(scenes.size() + 1);
    for (const std::string& scene : scenes) packs.push_back(bake_seeds({&scene, 1}));
    packs.push_back(bake_seeds(std::span(scenes).last(2)));
    std::set<std::string> tags;
    for (const std::string& bytes : packs) {
        const Pack pack = Pack::from_memory(bytes_of(bytes)).value();
        for (const SectionInfo& section : pack.sections()) {
            if (section.size > 0) tags.insert(section.tag);
        }
    }
    const PackTables empty;
    container::for_each_table(empty, [&](std::uint32_t tag, const auto& /*table*/) {
        expect(std::ranges::count(tags, tag, container::tag) == 1, "each table is in some seed");
    });
    return packs;
}

}  // namespace laige::fuzz
