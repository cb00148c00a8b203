#pragma once

#include <string>
#include <string_view>

#include "laige/diagnostics.hpp"

namespace laige {

/// The message for an error of the JSON library's, without its code and position, or the raw bytes that it echoes.
inline std::string invalid_json(std::string_view what) {
    constexpr std::size_t longest_cause = 160;
    what = what.substr(0, what.find("; last read"));
    for (const std::string_view before : {"] ", " - "}) {
        if (const std::size_t at = what.find(before); at != std::string_view::npos)
            what.remove_prefix(at + before.size());
    }
    return "this is not valid JSON: " + printable(what.substr(0, longest_cause));
}

}  // namespace laige
