#include <algorithm>
#include <cstdint>
#include <new>

#include <fmt/format.h>
#include <pugixml.hpp>

#include "fonts/bmfont.hpp"
#include "yaml/parser_gaps.hpp"

namespace laige::fonts {
namespace {

using TagVisitor = std::function<void(const BmFontTag&)>;

constexpr std::string_view binary_mark = "BMF";
constexpr std::string_view blanks = " \t\r\n";

void skip_blanks(std::string_view& text) {
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
}

/// Takes what comes before any of the `ends`.
std::string_view take_until(std::string_view& text, std::string_view ends) {
    const std::string_view taken = text.substr(0, text.find_first_of(ends));
    text.remove_prefix(taken.size());
    return taken;
}

/// Nothing is escaped, so a value ends at the first quote that a blank or the line's end follows.
std::string_view take_quoted(std::string_view& line) {
    std::size_t end = line.find('"', 1);
    while (end < line.size() - 1 && blanks.find(line[end + 1]) == std::string_view::npos) end = line.find('"', end + 1);
    const std::string_view value = line.substr(1, end - 1);
    line.remove_prefix(std::min(value.size() + 2, line.size()));
    return value;
}

void parse_lines(std::string_view text, Location where, const TagVisitor& visit) {
    for (; !text.empty(); ++where.line) {
        std::string_view line = take_until(text, "\r\n");
        text.remove_prefix(std::min<std::size_t>(text.starts_with("\r\n") ? 2 : 1, text.size()));
        skip_blanks(line);
        BmFontTag tag{std::string(take_until(line, blanks)), where};
        for (skip_blanks(line); !line.empty(); skip_blanks(line)) {
            const std::string key(take_until(line, "= \t"));
            if (!line.starts_with('=')) continue;
            line.remove_prefix(1);
            tag.values.emplace(key, line.starts_with('"') ? take_quoted(line) : take_until(line, blanks));
        }
        visit(tag);
    }
}

void parse_elements(std::string_view text, Location where, const TagVisitor& visit) {
    std::size_t counted = 0;
    const auto move_to = [&](std::ptrdiff_t offset) {
        const std::string_view passed = text.substr(counted, static_cast<std::size_t>(offset) - counted);
        where.line += static_cast<int>(std::ranges::count(passed, '\n'));
        counted += passed.size();
        return where;
    };
    pugi::xml_document document;
    const auto parsed = document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
    if (parsed.status == pugi::status_out_of_memory) throw std::bad_alloc();
    if (!parsed) throw Fault(move_to(parsed.offset), std::string("this is not valid XML: ") + parsed.description());
    const auto visit_node = [&](const pugi::xml_node& node) {
        if (node.type() != pugi::node_element) return;
        BmFontTag tag{node.name(), move_to(node.offset_debug())};
        for (const pugi::xml_attribute& value : node.attributes()) tag.values.emplace(value.name(), value.value());
        visit(tag);
    };
    for (const pugi::xml_node& group : document.document_element().children()) {
        visit_node(group);
        std::ranges::for_each(group.children(), visit_node);
    }
}

std::string_view take_bytes(std::string_view& bytes, std::size_t count) {
    if (count > bytes.size()) throw Fault("is damaged: it ends in the middle of a block");
    const std::string_view taken = bytes.substr(0, count);
    bytes.remove_prefix(count);
    return taken;
}

/// A number of that many bytes, which is signed if the count is negative.
std::int64_t take_number(std::string_view& bytes, int size) {
    std::int64_t value = 0;
    int shift = 0;
    for (const char byte : take_bytes(bytes, std::abs(size))) {
        value |= std::int64_t{static_cast<unsigned char>(byte)} << shift;
        shift += 8;
    }
    return size < 0 && value >> (shift - 1) != 0 ? value - (std::int64_t{1} << shift) : value;
}

void parse_block(std::int64_t type, std::string_view block, const Location& where, const TagVisitor& visit) {
    const auto take = [&](const char* name, std::initializer_list<std::pair<const char*, int>> fields) {
        BmFontTag tag{name, where};
        for (const auto& [key, size] : fields) tag.values[key] = std::to_string(take_number(block, size));
        return tag;
    };
    if (type == 1) {
        // A Unicode font has the character set 0, as does one in Windows' Western code page.
        BmFontTag info = take("info", {{"size", -2}, {"flags", 1}, {"charset", 1}});
        if (info.values["charset"] != "0") info.values["charset"] = "OEM";
        visit(info);
    }
    if (type == 2) {
        visit(take("common", {{"lineHeight", 2},
                              {"base", 2},
                              {"scaleW", 2},
                              {"scaleH", 2},
                              {"pages", 2},
                              {"packed", 1},
                              {"alphaChnl", 1}}));
    }
    for (int page = 0; type == 3 && !block.empty(); ++page) {
        const std::string file(take_until(block, {"\0", 1}));
        take_bytes(block, 1);
        visit({"page", where, {{"id", std::to_string(page)}, {"file", file}}});
    }
    while (type == 4 && !block.empty()) {
        visit(take("char", {{"id", -4},
                            {"x", 2},
                            {"y", 2},
                            {"width", 2},
                            {"height", 2},
                            {"xoffset", -2},
                            {"yoffset", -2},
                            {"xadvance", -2},
                            {"page", 1},
                            {"chnl", 1}}));
    }
    while (type == 5 && !block.empty()) visit(take("kerning", {{"first", -4}, {"second", -4}, {"amount", -2}}));
}

void parse_blocks(std::string_view bytes, const Location& where, const TagVisitor& visit) {
    constexpr int known_version = 3;
    if (const std::int64_t version = take_number(bytes, 1); version != known_version) {
        throw Fault(fmt::format("has version {} of BMFont's binary form, and laige reads version {}; export it as text",
                                version, known_version));
    }
    while (!bytes.empty()) {
        const std::int64_t type = take_number(bytes, 1);
        const auto size = static_cast<std::size_t>(take_number(bytes, 4));
        parse_block(type, take_bytes(bytes, size), where, visit);
    }
}

}  // namespace

bool is_bmfont(std::string_view bytes) {
    const std::string text = yaml::as_utf8(bytes.substr(0, 256));
    std::string_view start = text;
    skip_blanks(start);
    return std::ranges::any_of(std::initializer_list<std::string_view>{binary_mark, "<?xml", "<font", "info", "common"},
                               [&](std::string_view mark) { return start.starts_with(mark); });
}

void parse_bmfont(const std::filesystem::path& path, std::string_view bytes, const TagVisitor& visit) {
    const Location where = Location::start_of(path);
    if (bytes.starts_with(binary_mark)) {
        parse_blocks(bytes.substr(binary_mark.size()), where, visit);
        return;
    }
    const std::string text = yaml::as_utf8(bytes);
    std::string_view start = text;
    skip_blanks(start);
    (start.starts_with('<') ? parse_elements : parse_lines)(text, where, visit);
}

}  // namespace laige::fonts
