#include "read/grid_text.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include <fmt/format.h>

#include "laige/depth_key.hpp"

namespace laige {
namespace {

/// One wrong grid should not crowd the scene's other errors out.
constexpr std::size_t most_reported = 20;

bool is_space(char letter) {
    return letter == ' ' || letter == '\t';
}

bool is_separator(char letter) {
    return letter == ',' || letter == ';';
}

/// The entry at the start of `rest`, and how many bytes it takes with its quotes.
std::pair<std::string_view, std::size_t> next_entry(std::string_view rest) {
    if (const std::size_t close = rest.starts_with('"') ? rest.find('"', 1) : 0;
        close != 0 && close != std::string_view::npos)
        return {rest.substr(1, close - 1), close + 1};
    const auto end = std::ranges::find_if(rest, [](char letter) { return is_space(letter) || is_separator(letter); });
    const auto length = static_cast<std::size_t>(end - rest.begin());
    return {rest.substr(0, length), length};
}

}  // namespace

void GridBuilder::begin_row(const Location& start) {
    file_ = start.file;
    too_large_ = too_large_ || rows_.size() > 2 * static_cast<std::size_t>(max_coordinate);
    if (!too_large_) rows_.push_back({values_.size(), 0, start.line, start.column, false});
}

std::optional<std::int32_t> GridBuilder::value_of(std::string_view entry) {
    if (entry.empty()) return 0;
    if (entry.size() >= sizeof(Known::spelling)) return meaning_.convert(entry);
    std::uint64_t spelling = entry.size();
    for (const char letter : entry) spelling = spelling << 8 | static_cast<std::uint8_t>(letter);
    Known& known = known_[spelling * 0x9E3779B97F4A7C15 >> 56];
    if (known.spelling == spelling) return known.value;
    const auto value = entry == "." ? 0 : meaning_.convert(entry);
    if (value) known = {spelling, *value};
    return value;
}

void GridBuilder::add_entry(std::string_view entry, int line, int column) {
    too_large_ = too_large_ || std::cmp_greater_equal(values_.size(), max_grid_cells);
    if (too_large_) return;
    Row& row = rows_.back();
    ++row.length;
    if (!entry.empty()) written_ = {std::max(written_.x, row.length), static_cast<int>(rows_.size())};
    const auto value = value_of(entry);
    if (!value && ++refused_ <= most_reported) meaning_.refuse(at(line, column), entry);
    if (!value && refused_ == most_reported + 1) first_unreported_ = at(line, column);
    values_.push_back(value.value_or(0));
}

void GridBuilder::add_line(std::string_view line, const Location& start, bool exact) {
    if (std::ranges::all_of(line, is_space)) {
        if (!rows_.empty()) pending_blank_ = start;
        return;
    }
    if (pending_blank_) inner_blank_ = pending_blank_;
    begin_row(start);
    if (too_large_) return;

    const auto column = [&](std::size_t offset) { return start.column + (exact ? static_cast<int>(offset) : 0); };
    bool field_has_entry = false;
    for (std::size_t offset = 0; offset < line.size() && !too_large_;) {
        if (is_space(line[offset])) {
            ++offset;
        } else if (is_separator(line[offset])) {
            if (!std::exchange(field_has_entry, false)) add_entry({}, start.line, column(offset));
            ++offset;
        } else {
            const auto [entry, length] = next_entry(line.substr(offset));
            add_entry(entry, start.line, column(offset));
            field_has_entry = true;
            offset += length;
        }
    }
    if (!field_has_entry) {
        add_entry({}, start.line, column(line.size()));
        rows_.back().open_ended = true;
    }
}

bool GridBuilder::settle_width(int& width) {
    width = rows_.front().length;
    if (std::ranges::all_of(rows_, [&](const Row& row) { return row.length == width; })) return true;
    // Some programs end every row but the last with a separator.
    const auto closed_length = [](const Row& row) { return row.length - (row.open_ended ? 1 : 0); };
    width = closed_length(rows_.front());
    if (std::ranges::all_of(rows_, [&](const Row& row) { return closed_length(row) == width; })) return true;

    std::map<int, std::size_t> votes;
    const Row* usual = &rows_.front();
    for (const Row& row : rows_) {
        if (++votes[row.length] > votes[usual->length]) usual = &row;
    }
    width = usual->length;
    std::size_t wrong = 0;
    for (const Row& row : rows_) {
        if (row.length == width || ++wrong > most_reported) continue;
        diagnostics_.error(at(row.line, row.column),
                           fmt::format("this row's length is {}, and that of line {} is {}; write . for an empty cell",
                                       row.length, usual->line, width));
    }
    return wrong == 0;
}

std::optional<Grid> GridBuilder::finish(const Location& where) {
    const auto refuse = [&](const Location& place, const std::string& message) {
        diagnostics_.error(place, message);
        return std::nullopt;
    };
    if (too_large_) return refuse(where, fmt::format("a grid has at most {} cells and 65534 rows", max_grid_cells));
    if (refused_ > most_reported)
        diagnostics_.error(first_unreported_,
                           fmt::format("{} more entries are wrong from here on", refused_ - most_reported));
    if (rows_.empty()) return refuse(where, "the grid has no rows; write . for an empty cell");
    int width = 0;
    if (!settle_width(width)) return std::nullopt;
    if (width == 1 && inner_blank_)
        return refuse(*inner_blank_, "a blank line is not a row; write . for an empty cell, or remove the line");

    Grid grid;
    grid.written = written_;
    grid.values.size = {width, static_cast<int>(rows_.size())};
    auto out = values_.begin();
    for (const Row& row : rows_) {
        const auto first = values_.begin() + static_cast<std::ptrdiff_t>(row.first);
        out = first == out ? out + width : std::copy_n(first, width, out);
    }
    values_.erase(out, values_.end());
    grid.values.pixels = std::move(values_);
    return grid;
}

}  // namespace laige
