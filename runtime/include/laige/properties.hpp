#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <variant>

#include "laige/pack_records.hpp"

namespace laige {

using Property = std::variant<std::monostate, bool, std::int64_t, double, std::string_view>;

/// The game's own data on a scene, a tile, a tilemap or an object. It lasts as long as the pack. Nested values have
/// dotted names, such as `loot.0.item`.
class Properties {
public:
    Properties() = default;
    Properties(const PackTables& tables, Range range) : tables_(&tables), range_(range) {}

    /// A missing one is `std::monostate`.
    Property operator[](std::string_view name) const;

    /// Each gives `otherwise` if the property is missing or of another type. A whole number is also a number.
    bool flag(std::string_view name, bool otherwise = false) const;
    double number(std::string_view name, double otherwise = 0) const;
    std::string_view text(std::string_view name, std::string_view otherwise = {}) const;

    std::size_t size() const { return range_.count; }

    /// `index` must be below `size()`.
    std::string_view name_at(std::size_t index) const;
    Property value_at(std::size_t index) const;

private:
    const PackTables* tables_ = nullptr;
    Range range_;
};

}  // namespace laige
