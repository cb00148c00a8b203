#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "laige/compiler.hpp"

namespace laige {

/// Copies word i of row j to word j of column i, for four rows and four columns of 32-bit words.
LAIGE_ALWAYS_INLINE inline void transpose(const std::array<const void*, 4>& rows, const std::array<void*, 4>& columns) {
#ifdef LAIGE_GNU_EXTENSIONS
    using Words [[gnu::vector_size(16)]] = std::uint32_t;
    const auto load = [](const void* row) {
        Words words;
        std::memcpy(&words, row, sizeof words);
        return words;
    };
    const auto store = [](void* column, Words words) { std::memcpy(column, &words, sizeof words); };
    const Words first_low = __builtin_shufflevector(load(rows[0]), load(rows[1]), 0, 4, 1, 5);
    const Words first_high = __builtin_shufflevector(load(rows[0]), load(rows[1]), 2, 6, 3, 7);
    const Words last_low = __builtin_shufflevector(load(rows[2]), load(rows[3]), 0, 4, 1, 5);
    const Words last_high = __builtin_shufflevector(load(rows[2]), load(rows[3]), 2, 6, 3, 7);
    store(columns[0], __builtin_shufflevector(first_low, last_low, 0, 1, 4, 5));
    store(columns[1], __builtin_shufflevector(first_low, last_low, 2, 3, 6, 7));
    store(columns[2], __builtin_shufflevector(first_high, last_high, 0, 1, 4, 5));
    store(columns[3], __builtin_shufflevector(first_high, last_high, 2, 3, 6, 7));
#else
    constexpr std::size_t word = sizeof(std::uint32_t);
    for (std::size_t row = 0; row < rows.size(); ++row) {
        for (std::size_t column = 0; column < columns.size(); ++column) {
            std::memcpy(static_cast<std::byte*>(columns[column]) + row * word,
                        static_cast<const std::byte*>(rows[row]) + column * word, word);
        }
    }
#endif
}

}  // namespace laige
