#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include <fmt/format.h>

#include "yaml/value.hpp"

namespace laige {

/// Finds definitions by name. It borrows the names, so their list must not change.
class NameIndex {
public:
    NameIndex(const auto& definitions, std::string_view what) : what_(what) {
        for (std::uint32_t index = 0; const auto& definition : definitions) {
            if (const std::uint32_t own = index++;
                !definition.name.empty() && indices_.emplace(definition.name, own).second)
                names_.emplace_back(definition.name);
        }
    }

    std::optional<std::uint32_t> find(std::string_view name) const {
        const auto found = indices_.find(name);
        return found != indices_.end() ? std::optional(found->second) : std::nullopt;
    }

    void report(Diagnostics& diagnostics, const Location& where, std::string_view name) const {
        diagnostics.unknown(where, what_, name, names_);
    }

    /// The definition that a value names; an unknown name is reported.
    std::optional<std::uint32_t> resolve(const yaml::Value& value) const {
        const auto name = value.text();
        const auto index = name ? find(*name) : std::nullopt;
        if (name && !index) report(value.document().diagnostics(), value.where(), *name);
        return index;
    }

private:
    std::string_view what_;
    std::vector<std::string_view> names_;
    std::unordered_map<std::string_view, std::uint32_t> indices_;
};

/// Reports a name that two items of a list share. Any number may have none.
class UniqueNames {
public:
    explicit UniqueNames(std::string_view what) : what_(what) {}

    /// `imported` are the definitions that a map has given already.
    UniqueNames(std::string_view what, const auto& imported) : what_(what) {
        for (const auto& definition : imported) imported_.insert(definition.name);
    }

    void add(const std::string& name, const yaml::Value& item) {
        if (imported_.contains(name))
            item.error(
                fmt::format("the map also has a layer named {}; give this {} another 'name'", quote(name), what_));
        if (const auto [first, added] = lines_.emplace(name, item.node().line); !added && !name.empty())
            item.error(fmt::format("the {} on line {} is also named {}; give each its own 'name'", what_, first->second,
                                   quote(name)));
    }

private:
    std::string_view what_;
    std::unordered_map<std::string, int> lines_;
    std::unordered_set<std::string> imported_;
};

}  // namespace laige
