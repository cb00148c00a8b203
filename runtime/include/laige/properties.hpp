#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <variant>

#include "laige/pack_records.hpp"

namespace laige {

using Property = std::variant<std::monostate, bool, std::int64_t, double, std::string_view>;

/// A property that holds its own text.
struct OwnProperty {
    std::string name;
    std::variant<std::monostate, bool, std::int64_t, double, std::string> value;
};

/// The game's own data on a scene, a tile, a tilemap or an object. Nested values have dotted names, such as
/// `loot.0.item`. It lasts as long as the pack, or if the game has set any of an object's, until it next changes them.
class Properties {
public:
    Properties() = default;
    Properties(const PackTables& tables, Range range) : tables_(&tables), range_(range) {}
    explicit Properties(std::span<const OwnProperty> own);

    /// A missing one is `std::monostate`.
    Property operator[](std::string_view name) const;

    bool has(std::string_view name) const { return place_of(name) < size(); }

    /// Each gives `otherwise` if the property is missing or of another type. A whole number is also a number.
    bool flag(std::string_view name, bool otherwise = false) const;
    double number(std::string_view name, double otherwise = 0) const;
    std::string_view text(std::string_view name, std::string_view otherwise = {}) const;

    std::size_t size() const { return range_.count; }

    /// `index` must be below `size()`.
    std::string_view name_at(std::size_t index) const;
    Property value_at(std::size_t index) const;

private:
    /// `size()` if it is missing.
    std::size_t place_of(std::string_view name) const;

    const PackTables* tables_ = nullptr;
    const OwnProperty* own_ = nullptr;  ///< In place of the tables.
    Range range_;
};

}  // namespace laige
