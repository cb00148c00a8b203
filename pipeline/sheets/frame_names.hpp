#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "yaml/value.hpp"

namespace laige {

/// `walk_02.png` has the base `walk_02`, the stem `walk`, the number 2 and the extension `.png`.
struct NameParts {
    explicit NameParts(std::string_view name);

    std::string_view base;
    std::string_view stem;
    std::optional<double> number;
    std::string_view extension;
};

/// The names of a sheet's frames.
class FrameNames {
public:
    void add(std::string_view name);

    bool empty() const { return indices_.empty(); }

    /// They borrow the names, until the next is added.
    std::vector<NameParts> parts() const;

    /// The first frame that the value names, with its extension or without. An unknown name is reported.
    std::optional<int> resolve(const yaml::Value& value) const;

private:
    std::vector<std::string> names_;
    std::map<std::string, int, std::less<>> indices_;
    std::map<std::string, int, std::less<>> indices_by_base_;
};

}  // namespace laige
