#include <algorithm>
#include <array>

#include "container.hpp"
#include "internal/fresh_memory.hpp"
#include "pack_data.hpp"
#include "wire.hpp"

namespace laige {
namespace {

using Bytes = std::vector<std::byte>;
using container::Section;

std::string name_of(std::uint32_t tag) {
    std::string name;
    for (int shift = 0; shift < 32; shift += 8) {
        const auto letter = static_cast<char>(tag >> shift);
        name += letter >= ' ' && letter <= '~' ? letter : '?';
    }
    return name;
}

Result<container::Header> read_header(const ByteSource& source) {
    if (source.size() > PTRDIFF_MAX) return fail(ErrorCode::unsupported, "the pack is too large for a 32-bit program");
    std::array<std::byte, container::header_size> bytes{};
    const auto present = std::span(bytes).first(std::min(to_size(source.size()), bytes.size()));
    if (auto read = source.read(0, present); !read) return fail(read.error());
    container::Header header;
    const std::byte* at = bytes.data();
    wire::load(at, header);
    if (header.magic != container::magic)
        return fail(ErrorCode::damaged, "this is not a laige pack; `laige bake` makes one from a scene");
    if (present.size() < bytes.size()) return fail(damaged("it ends inside its header"));
    if (header.version < 1 || header.version > pack_version) {
        return fail(ErrorCode::unsupported, "the pack has format version " + std::to_string(header.version) +
                                                ", and this laige reads versions 1 to " + std::to_string(pack_version));
    }
    if (header.file_size != source.size()) {
        return fail(damaged("it has " + std::to_string(source.size()) + " bytes, and its header says " +
                            std::to_string(header.file_size)));
    }
    return header;
}

/// Sections follow each other without gaps, and the tile blocks end the file, so no byte escapes a checksum.
bool fills_file(std::span<const Section> sections, std::uint64_t offset, std::uint64_t file_size) {
    for (const Section& section : sections) {
        if (section.offset != offset || offset > file_size || section.size > file_size - offset) return false;
        offset += container::padded(section.size);
    }
    const Section& last = sections.back();
    return last.tag == container::blocks_tag && last.offset + last.size == file_size;
}

Result<std::vector<Section>> read_index(const ByteSource& source, container::Header header) {
    const std::uint64_t size = container::header_size + std::uint64_t{header.section_count} * container::section_size;
    if (header.section_count == 0 || header.section_count > container::max_sections || size > source.size())
        return fail(damaged("its index does not fit"));
    Bytes bytes(to_size(size));
    if (auto read = source.read(0, bytes); !read) return fail(read.error());
    const std::uint64_t expected = std::exchange(header.checksum, 0);
    std::byte* start = bytes.data();
    wire::store(start, header);
    if (container::checksum(bytes) != expected) return fail(damaged("its index fails its checksum"));

    std::vector<Section> sections(header.section_count);
    const std::byte* at = bytes.data() + container::header_size;
    for (Section& section : sections) wire::load(at, section);
    if (!fills_file(sections, size, source.size())) return fail(damaged("its sections do not fill the file"));
    return sections;
}

Error from_newer_laige(const Section& section) {
    return {ErrorCode::unsupported, "the pack needs section " + name_of(section.tag) + " as a newer laige writes it"};
}

template <class Record>
std::size_t stored_size_of(std::uint32_t version) {
    if constexpr (requires { Record::format_1_size; }) {
        if (version == 1) return Record::format_1_size;
    }
    return wire::size_of<Record>();
}

/// Every game links this once for each table, so it does no more than it must.
template <class Record>
void decode(const Bytes& bytes, std::size_t record_size, std::vector<Record>& table) {
    const std::size_t count = bytes.size() / record_size;
    if constexpr (std::is_same_v<Record, ChunkRecord>) {
        detail::reserve_to_fill(table, count);
        table.resize(count);
    } else {
        std::vector<Record>(count).swap(table);
    }
    const std::byte* at = bytes.data();
    for (Record& record : table) {
        if constexpr (requires { Record::format_1_size; }) {
            // A record that ends early keeps the defaults of the rest.
            wire::for_each_scalar(record, [&at, end = at + record_size](auto& scalar) {
                if (at < end) wire::load(at, scalar);
            });
        } else {
            wire::load(at, record);
        }
    }
}

Result<> check_sum(const Section& section, std::span<const std::byte> padded_bytes) {
    if (container::checksum(padded_bytes) == section.checksum) return {};
    return fail(damaged("section " + name_of(section.tag) + " fails its checksum"));
}

Result<> take_section(PackContents& contents, std::uint32_t version, const Section& section, Bytes bytes) {
    if (section.tag == container::pixels_tag) {
        contents.pixels = contents.own_pixels = std::move(bytes);
        return {};
    }
    if (section.tag == container::strings_tag) {
        contents.tables.strings.assign(reinterpret_cast<const char*>(bytes.data()), bytes.size());
        return {};
    }
    std::size_t record_size = 0;
    container::for_each_table(contents.tables, [&]<class Record>(std::uint32_t tag, std::vector<Record>& /*table*/) {
        if (tag == section.tag) record_size = stored_size_of<Record>(version);
    });
    if (record_size == 0 && (section.flags & Section::optional) != 0) return {};
    // What a longer record adds may change the picture.
    if (record_size == 0 || section.record_size > record_size) return fail(from_newer_laige(section));
    if (section.record_size < record_size || section.size % record_size != 0 || section.size / record_size >= no_index)
        return fail(damaged("section " + name_of(section.tag) + " does not hold whole records"));
    container::for_each_table(contents.tables, [&](std::uint32_t tag, auto& table) {
        if (tag == section.tag) decode(bytes, record_size, table);
    });
    return {};
}

/// Reads it, or notes where it is for later.
Result<> note_section(const ByteSource& source, std::uint32_t version, const Section& section, PackContents& contents) {
    if (section.tag == container::blocks_tag) {
        contents.blocks_offset = section.offset;
        contents.blocks_size = section.size;
        return {};
    }
    if (section.tag == container::tallies_tag) {
        contents.tallies = section;
        return {};
    }
    if (section.tag == container::pixels_tag && !source.in_memory().empty()) {
        const auto padded =
            source.in_memory().subspan(to_size(section.offset), to_size(container::padded(section.size)));
        if (auto checked = check_sum(section, padded); !checked) return checked;
        contents.pixels = padded.first(to_size(section.size));
        return {};
    }
    auto bytes = read_section(source, section);
    if (!bytes) return fail(bytes.error());
    return take_section(contents, version, section, std::move(*bytes));
}

}  // namespace

Result<Bytes> read_section(const ByteSource& source, const Section& section) {
    Bytes bytes;
    const std::size_t padded = to_size(container::padded(section.size));
    detail::reserve_to_fill(bytes, padded);
    bytes.resize(padded);
    if (auto read = source.read(section.offset, bytes); !read) return fail(read.error());
    if (auto checked = check_sum(section, bytes); !checked) return fail(checked.error());
    bytes.resize(to_size(section.size));
    return bytes;
}

Result<> read_container(const ByteSource& source, PackContents& contents) {
    const auto header = read_header(source);
    if (!header) return fail(header.error());
    const auto sections = read_index(source, *header);
    if (!sections) return fail(sections.error());

    for (const Section& section : *sections) {
        if (std::ranges::count(*sections, section.tag, &Section::tag) > 1)
            return fail(damaged("section " + name_of(section.tag) + " stands twice"));
        contents.sections.push_back({name_of(section.tag), section.size});
        if (auto read = note_section(source, header->version, section, contents); !read) return read;
    }
    return {};
}

}  // namespace laige
