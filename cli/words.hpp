#pragma once

#include <array>
#include <string>

#include "laige/frame.hpp"
#include "laige/kinds.hpp"

// Enums as scenes and JSON spell them.
namespace laige::cli {

inline const char* word_for(Face face) {
    return std::array{"top", "left", "right"}.at(index_of(face));
}

inline const char* word_for(TilemapKind kind) {
    return std::array{"ground", "overlay", "upright", "water"}.at(index_of(kind));
}

inline const char* word_for(DepthRule rule) {
    return rule == DepthRule::solid ? "solid" : "screen_row";
}

inline const char* word_for(Filter filter) {
    return filter == Filter::nearest ? "nearest" : "linear";
}

/// As a scene writes one that is opaque.
inline std::string word_for(Colour colour) {
    std::string word = "#";
    for (const int level : {colour.r, colour.g, colour.b}) {
        for (const int digit : {level / 16, level % 16}) word += "0123456789abcdef"[digit];
    }
    return word;
}

}  // namespace laige::cli
