#pragma once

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

/// What a grid's entries mean. An empty cell is 0 without asking.
struct GridMeaning {
    std::function<std::optional<std::int32_t>(std::string_view entry)> convert;
    std::function<void(const Location& where, std::string_view entry)> refuse;
};

/// Collects rows of entries into a grid, and reports rows of unequal length.
class GridBuilder {
public:
    GridBuilder(const GridMeaning& meaning, Diagnostics& diagnostics) : meaning_(meaning), diagnostics_(diagnostics) {}

    /// Splits a line of text at spaces, tabs, commas and semicolons. `start` is where the line's first byte is; if it
    /// is not `exact`, errors point there and not at the entry.
    void add_line(std::string_view line, const Location& start, bool exact);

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

    bool settle_width(int& width);
    Location at(int line, int column) const { return {file_, line, column}; }

    const GridMeaning& meaning_;
    Diagnostics& diagnostics_;
    std::shared_ptr<const std::string> file_;
    std::vector<std::int32_t> values_;
    std::vector<Row> rows_;
    glm::ivec2 written_{};
    std::size_t refused_ = 0;
    Location first_unreported_;
    bool too_large_ = false;

    std::optional<Location> pending_blank_;  ///< A blank line since the last row.
    std::optional<Location> inner_blank_;    ///< A blank line between rows.
};

}  // namespace laige
