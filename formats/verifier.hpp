#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <functional>
#include <vector>

#include "internal/limits.hpp"
#include "pack_data.hpp"

namespace laige {

/// The questions that both halves of verification ask.
struct Verifier {
    const PackContents& contents;
    const PackTables& tables = contents.tables;

    static bool within(Range range, const auto& table) {
        return std::uint64_t{range.first} + range.count <= table.size();
    }

    /// False for NaN.
    static bool bounded(double value, double bound) { return std::abs(value) <= bound; }

    template <int Length>
    static bool bounded(glm::vec<Length, float> value, double bound) {
        for (int i = 0; i < Length; ++i) {
            if (!bounded(value[i], bound)) return false;
        }
        return true;
    }

    static bool none_or_below(auto id, std::size_t count) { return index_of(id) == no_index || index_of(id) < count; }

    /// Whether the owners' ranges follow each other and use up the table, so that each record has one owner.
    static bool divides(const auto& owners, auto range_of, const auto& table) {
        std::uint64_t next = 0;
        for (const auto& owner : owners) {
            const Range range = std::invoke(range_of, owner);
            if (range.first != next) return false;
            next += range.count;
        }
        return next == table.size();
    }

    /// Strictly.
    static bool ascends(const auto& records, auto key) {
        return std::ranges::adjacent_find(records, std::ranges::greater_equal(), key) == records.end();
    }

    bool is_text(Range range) const { return within(range, tables.strings); }

    /// Whether each record has a name and passes `valid`.
    bool all_named(const auto& records, const auto& valid) const {
        return std::ranges::all_of(records, [&](const auto& record) { return is_text(record.name) && valid(record); });
    }
};

}  // namespace laige
