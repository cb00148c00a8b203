#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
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
    template <class Owner>
    static bool divides(const std::vector<Owner>& owners, Range Owner::* member, const auto& table) {
        std::uint64_t next = 0;
        for (const Owner& owner : owners) {
            if ((owner.*member).first != next) return false;
            next += (owner.*member).count;
        }
        return next == table.size();
    }

    bool is_text(Range range) const { return within(range, tables.strings); }

    /// Whether each record has a name and passes `valid`.
    bool all_named(const auto& records, const auto& valid) const {
        return std::ranges::all_of(records, [&](const auto& record) { return is_text(record.name) && valid(record); });
    }
};

}  // namespace laige
