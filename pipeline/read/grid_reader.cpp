#include "read/grid_reader.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>

#include <fmt/format.h>

#include "laige/files.hpp"
#include "laige/parse.hpp"
#include "read/sections.hpp"

namespace laige {
namespace {

constexpr std::uintmax_t most_grid_bytes = std::uintmax_t{512} << 20;

/// Calls `visit(line, index)`. Lines end with LF, CRLF or CR.
void for_each_line(std::string_view text, const auto& visit) {
    for (int index = 0; !text.empty(); ++index) {
        const auto end = std::ranges::find_if(text, [](char letter) { return letter == '\n' || letter == '\r'; });
        const auto length = static_cast<std::size_t>(end - text.begin());
        visit(text.substr(0, length), index);
        text.remove_prefix(length);
        text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
    }
}

enum class Tabs : std::uint8_t { gaps, fields, ambiguous };

/// To a person a run of tabs is one gap, but a spreadsheet writes a tab for each empty cell. Only a file with no other
/// separator and as many tabs on every line can be a spreadsheet's.
Tabs meaning_of_tabs(std::string_view text, EmptyColumns columns) {
    if (text.find('\t') == std::string_view::npos || text.find_first_of(" ,;") != std::string_view::npos)
        return Tabs::gaps;
    std::vector<bool> first;
    bool table = true;
    bool same_places = true;
    bool same_counts = true;
    for_each_line(text, [&](std::string_view line, int /*index*/) {
        if (line.empty()) return;
        std::vector<bool> filled(1);
        for (const char letter : line) {
            if (letter == '\t') filled.push_back(false);
            filled.back() = letter != '\t';
        }
        if (first.empty()) first = filled;
        table = table && filled.size() == first.size();
        same_places = same_places && filled == first;
        same_counts = same_counts && std::ranges::count(filled, true) == std::ranges::count(first, true);
    });
    // Empty columns at the end move no entry.
    const bool may_close_up = columns == EmptyColumns::gaps || std::ranges::is_sorted(first, std::greater());
    if (!table || (same_places && may_close_up)) return Tabs::gaps;
    return same_counts ? Tabs::ambiguous : Tabs::fields;
}

/// The scalar's source from its first character, past any anchor or tag.
std::string_view source_of(const yaml::Value& value) {
    std::string_view source = value.document().source_line(value.node().line);
    source.remove_prefix(std::min<std::size_t>(source.size(), value.node().column - 1));
    while (source.starts_with('&') || source.starts_with('!')) {
        source.remove_prefix(std::min(source.size(), source.find(' ')));
        source.remove_prefix(std::min(source.size(), source.find_first_not_of(' ')));
    }
    return source;
}

/// False if YAML has already joined the text's lines into one.
bool add_text(GridBuilder& builder, const yaml::Value& value) {
    const yaml::Node& node = value.node();
    const std::string_view source = source_of(value);
    const bool one_line = node.text.find('\n') == std::string::npos;
    const bool spans_lines = node.plain ? !source.starts_with(node.text)
                                        : one_line && source.find_first_of("\"'") == 0 &&
                                              source.find(source[0], 1) == std::string_view::npos;
    if (source.starts_with('>') || spans_lines) {
        value.error(
            fmt::format("YAML joins these lines into one row; write '{}: |' and the rows below it", value.key()));
        return false;
    }
    for_each_line(node.text, [&](std::string_view line, int index) {
        const int number = node.line + 1 + index;
        const std::string_view written = source.starts_with('|') ? value.document().source_line(number) : "";
        if (!written.empty() && written.ends_with(line)) {
            builder.add_line(line, value.document().where(number, static_cast<int>(written.size() - line.size()) + 1),
                             true);
        } else {
            builder.add_line(line, value.where(), node.plain);
        }
    });
    return true;
}

}  // namespace

std::optional<Grid> read_grid(const yaml::Value& value, const GridMeaning& meaning, Scene& scene,
                              EmptyColumns columns) {
    if (!value.is_map()) return value ? read_inline_grid(value, meaning) : std::nullopt;
    const yaml::Value file = yaml::Fields(value, {"file"}).require("file");
    const auto path = read_source(file, scene);
    if (!path) return std::nullopt;
    return meaning.greys && is_png(*path) ? read_grey_image(*path, file, meaning.greys)
                                          : read_grid_file(*path, file, meaning, meaning.greys.has_value(), columns);
}

std::optional<Grid> read_inline_grid(const yaml::Value& value, const GridMeaning& meaning) {
    GridBuilder builder(meaning, value.document().diagnostics());
    for (const yaml::Value& row : value.is_list() ? value.items() : std::vector{value}) {
        if (row.is_scalar()) {
            if (!add_text(builder, row)) return std::nullopt;
            continue;
        }
        if (!row.is_list()) {
            row.expected("rows of entries, or {file: NAME}");
            return std::nullopt;
        }
        builder.begin_row(row.where());
        for (const yaml::Value& entry : row.items())
            builder.add_entry(entry.is_null() ? "." : entry.text().value_or("."), entry.node().line,
                              entry.node().column);
    }
    return builder.finish(value.where());
}

std::optional<Grid> read_grid_file(const std::filesystem::path& path, const yaml::Value& named_at,
                                   const GridMeaning& meaning, bool takes_png, EmptyColumns columns) {
    auto bytes = read_file(path, most_grid_bytes);
    if (!bytes) {
        named_at.error(bytes.error().message);
        return std::nullopt;
    }
    const std::string_view text = without_byte_order_mark(*bytes);
    if (text.find('\0') != std::string_view::npos) {
        named_at.error(quote(path.string()) +
                       " is not UTF-8 text (UTF-16, a workbook or an image, perhaps); save it as CSV UTF-8" +
                       (takes_png ? ", or as a greyscale PNG" : ""));
        return std::nullopt;
    }
    const Tabs tabs = meaning_of_tabs(text, columns);
    if (tabs == Tabs::ambiguous) {
        named_at.error("tabs in " + quote(path.string()) +
                       " may be gaps or empty cells; write . in an empty cell, or save with commas");
        return std::nullopt;
    }
    if (tabs == Tabs::fields) std::ranges::replace(*bytes, '\t', ',');
    GridBuilder builder(meaning, named_at.document().diagnostics());
    builder.expect(text.size() / 2 + 1);
    const Location start = Location::start_of(path);
    for_each_line(text, [&](std::string_view line, int index) {
        // Excel's note of the separator.
        if (index == 0 && line.size() == 5 && line.starts_with("sep=")) return;
        builder.add_line(line, {start.file, index + 1, 1}, true);
    });
    return builder.finish(start);
}

bool is_png(const std::filesystem::path& path) {
    return std::ranges::equal(path.extension().string(), std::string_view(".png"),
                              [](unsigned char a, char b) { return std::tolower(a) == b; });
}

std::optional<Grid> read_grey_image(const std::filesystem::path& path, const yaml::Value& named_at,
                                    std::optional<glm::ivec2> range) {
    const auto image = read_deep_image(path);
    if (!image) {
        named_at.error(image.error().message);
        return std::nullopt;
    }
    const glm::dvec2 ends = range.value_or(glm::ivec2(0, 255));
    Grid grid{{image->size, 0}, image->size};
    for (std::size_t i = 0; i < image->pixels.size(); ++i) {
        const DeepColour pixel = image->pixels[i];
        if (pixel.a == 0) continue;
        const bool grey = pixel.r == pixel.g && pixel.g == pixel.b;
        if (!grey || (!range && pixel.r % 257 != 0)) {
            named_at.error(
                fmt::format("pixel ({}, {}) of {} {}", i % image->size.x, i / image->size.x, quote(path.string()),
                            grey ? "has a 16-bit level; give the heights of black and white as 'range: [low, high]'"
                                 : "is not grey; a grid comes from a greyscale image"));
            return std::nullopt;
        }
        grid.values.pixels[i] = static_cast<std::int32_t>(std::lround(ends.x + (ends.y - ends.x) * pixel.r / 65535));
    }
    return grid;
}

}  // namespace laige
