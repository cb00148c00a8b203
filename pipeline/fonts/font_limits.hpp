#pragma once

#include <cstddef>
#include <cstdint>

#include "fonts/font_fault.hpp"
#include "internal/limits.hpp"

namespace laige::fonts {

inline constexpr char32_t last_character = 0x10FFFF;
inline constexpr Limit size_limit{1, 1024};
inline constexpr std::uintmax_t most_file_bytes = 64 << 20;

inline void require_few_kernings(std::size_t pairs) {
    if (pairs > 1 << 20) throw Fault("has more than 1,048,576 kerning pairs for these characters; name fewer");
}

/// Of all of one font's glyphs, before any is drawn.
inline void require_few_pixels(double pixels) {
    if (pixels > 1 << 26) throw Fault("needs more than 67,108,864 pixels; name fewer characters, or a smaller size");
}

}  // namespace laige::fonts
