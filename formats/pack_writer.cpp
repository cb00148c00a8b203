#include "laige/pack_writer.hpp"

#include <algorithm>
#include <new>
#include <string>
#include <unordered_map>

#include <zstd.h>

#include "container.hpp"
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
    std::span<const std::byte> bytes;
};

Bytes assemble(std::span<const Content> contents) {
    const std::size_t index_end = container::header_size + contents.size() * container::section_size;
    std::size_t size = index_end;
    for (const Content& content : contents) size = container::padded(size) + content.bytes.size();

    Bytes file(size);
    std::byte* index = file.data() + container::header_size;
    std::size_t offset = index_end;
    for (const Content& content : contents) {
        std::ranges::copy(content.bytes, file.data() + offset);
        const std::size_t padded = container::padded(content.bytes.size());
        const bool lazy = content.tag == container::blocks_tag;
        wire::store(index, container::Section{content.tag, 0, static_cast<std::uint16_t>(content.record_size), offset,
                                              content.bytes.size(),
                                              lazy ? 0 : container::checksum({file.data() + offset, padded})});
        offset += padded;
    }
    container::Header header{container::magic, pack_version, static_cast<std::uint32_t>(contents.size()), size, 0};
    std::byte* at = file.data();
    wire::store(at, header);
    header.checksum = container::checksum({file.data(), index_end});
    at = file.data();
    wire::store(at, header);
    return file;
}

}  // namespace

struct PackWriter::State {
    std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context{ZSTD_createCCtx(), ZSTD_freeCCtx};
    std::unordered_map<std::string, Range> texts;
    Bytes pixels;
    Bytes blocks;

    Blob compress(Bytes& section, std::span<const std::byte> bytes, int level) const {
        const std::size_t offset = section.size();
        section.resize(offset + ZSTD_compressBound(bytes.size()));
        const std::size_t size = ZSTD_compressCCtx(context.get(), section.data() + offset, section.size() - offset,
                                                   bytes.data(), bytes.size(), level);
        // The output cannot be too small, which leaves only memory to run out.
        if (ZSTD_isError(size) != 0) throw std::bad_alloc();
        section.resize(offset + size);
        return {offset, static_cast<std::uint32_t>(size)};
    }
};

PackWriter::PackWriter() : state_(std::make_unique<State>()) {
    if (!state_->context) throw std::bad_alloc();
}

PackWriter::~PackWriter() = default;

Range PackWriter::add_text(std::string_view text) {
    const Range next{static_cast<std::uint32_t>(tables_.strings.size()), static_cast<std::uint32_t>(text.size())};
    const auto [entry, added] = state_->texts.try_emplace(std::string(text), next);
    if (added) tables_.strings += text;
    return entry->second;
}

void PackWriter::add_page(std::span<const std::uint8_t> rgba, std::span<const Coverage> coverage) {
    Bytes packed(container::coverage_bytes(coverage.size()));
    for (std::size_t i = 0; i < coverage.size(); ++i)
        packed[i / 4] |= static_cast<std::byte>(coverage[i]) << (i % 4 * 2);
    const Blob pixels = state_->compress(state_->pixels, std::as_bytes(rgba), page_level);
    tables_.pages.push_back({pixels, state_->compress(state_->pixels, packed, page_level)});
}

void PackWriter::add_chunk(int x, int y, std::span<const TableCell> cells) {
    Bytes plain(cells.size() * container::block_bytes_per_cell);
    std::byte* at = plain.data();
    container::for_each_block_value(cells, [&](auto value) { wire::store(at, value); });
    const Blob block = state_->compress(state_->blocks, plain, block_level);
    tables_.chunks.push_back({static_cast<std::int16_t>(x), static_cast<std::int16_t>(y), summarise(cells), block,
                              container::checksum(std::span(state_->blocks).subspan(block.offset))});
}

std::vector<std::byte> PackWriter::finish() const {
    std::vector<Bytes> encoded;
    std::vector<Content> contents{{container::strings_tag, 1, std::as_bytes(std::span(tables_.strings))}};
    container::for_each_table(tables_, [&]<class Record>(std::uint32_t tag, const std::vector<Record>& table) {
        contents.push_back({tag, wire::size_of<Record>(), encoded.emplace_back(encode(table))});
    });
    contents.push_back({container::pixels_tag, 1, state_->pixels});
    contents.push_back({container::blocks_tag, 1, state_->blocks});
    return assemble(contents);
}

}  // namespace laige
