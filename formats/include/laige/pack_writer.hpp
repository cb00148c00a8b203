#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "laige/pack_records.hpp"

namespace laige {

/// Collects a pack's tables and compressed data. It checks nothing: meaning is the reader's to verify.
class PackWriter {
public:
    PackWriter();
    ~PackWriter();

    PackTables& tables() { return tables_; }

    /// Equal texts share their bytes.
    Range add_text(std::string_view text);

    /// Appends to `tables().pages`. Both spans run over the page row by row.
    void add_page(std::span<const std::uint8_t> rgba, std::span<const Coverage> coverage);

    /// Appends to `tables().chunks`.
    void add_chunk(int x, int y, std::span<const TableCell> cells);

    std::vector<std::byte> finish() const;

private:
    struct State;
    PackTables tables_;
    std::unique_ptr<State> state_;
};

}  // namespace laige
