#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "yaml/parser_gaps.hpp"

namespace laige::yaml {

/// Finds a mapping with more than `most_keys`, many times faster than the parser would. It follows only brackets,
/// quotes, comments and indentation, so it does not count keys that are merged in.
std::optional<Refusal> overfull_mapping(std::string_view source, std::size_t most_keys);

}  // namespace laige::yaml
