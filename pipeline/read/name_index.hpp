#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "yaml/value.hpp"

namespace laige {

/// Finds definitions by name. It borrows the names, so their list must not change.
class NameIndex {
public:
    NameIndex(const auto& definitions, std::string_view what) : what_(what) {
        for (const auto& definition : definitions) {
            indices_.emplace(definition.name, static_cast<std::uint32_t>(names_.size()));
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

}  // namespace laige
