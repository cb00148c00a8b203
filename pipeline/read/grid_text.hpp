#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "laige/diagnostics.hpp"
#include "laige/image.hpp"

namespace laige {

inline constexpr std::int64_t max_grid_cells = std::int64_t{1} << 26;

struct Grid {
    Raster<std::int32_t> values;
    glm::ivec2 written{};  ///< The size without the blank columns and rows that spreadsheets leave at the end.
};

/// What a grid's entries mean. An empty cell is 0 without asking, and `convert` may be asked once for equal entries.
struct GridMeaning {
    std::function<std::optional<std::int32_t>(std::string_view entry)> convert;
    std::function<void(const Location& where, std::string_view entry)> refuse;
    std::optional<glm::ivec2> greys{};  ///< The values of black and white, if the grid may be a PNG.
};

/// Collects rows of entries into a grid, and reports rows of unequal length.
class GridBuilder {
public:
    GridBuilder(const GridMeaning& meaning, Diagnostics& diagnostics) : meaning_(meaning), diagnostics_(diagnostics) {}

    /// Splits a line of text at spaces, tabs, commas and semicolons. `start` is where the line's first byte is; if it
    /// is not `exact`, errors point there and not at the entry.
    void add_line(std::string_view line, const Location& start, bool exact);

    /// Makes room for that many entries, which costs nothing until they come.
    void expect(std::size_t entries) { values_.reserve(std::min<std::size_t>(entries, max_grid_cells)); }

    void begin_row(const Location& start);
    void add_entry(std::string_view entry, int line, int column);

    /// None after an error in the grid's shape.
    std::optional<Grid> finish(const Location& where);

private:
    struct Row {
        std::size_t first;
        int length;
        int line;
        int column;
        bool open_ended;  ///< Its last entry is the blank after a separator.
    };

    /// A short entry's bytes and length, with its value.
    struct Known {
        std::uint64_t spelling = 0;
        std::int32_t value = 0;
    };

    std::optional<std::int32_t> value_of(std::string_view entry);
    bool settle_width(int& width);
    Location at(int line, int column) const { return {file_, line, column}; }

    const GridMeaning& meaning_;
    Diagnostics& diagnostics_;
    std::shared_ptr<const std::string> file_;
    std::vector<std::int32_t> values_;
    std::vector<Row> rows_;
    std::array<Known, 256> known_{};  ///< Few entries make up most of a grid.
    glm::ivec2 written_{};
    std::size_t refused_ = 0;
    Location first_unreported_;
    bool too_large_ = false;

    std::optional<Location> pending_blank_;  ///< A blank line since the last row.
    std::optional<Location> inner_blank_;    ///< A blank line between rows.
};

}  // namespace laige
