#include "noise.hpp"

#include <algorithm>

#include <glm/geometric.hpp>

namespace laige::cli {

std::uint32_t scramble(int a, int b, int c) {
    std::uint32_t value = static_cast<std::uint32_t>(a) * 0x9E3779B1U ^ static_cast<std::uint32_t>(b) * 0x85EBCA77U ^
                          static_cast<std::uint32_t>(c) * 0xC2B2AE3DU;
    value = (value ^ value >> 15) * 0x2C1B3C6DU;
    return value ^ value >> 13;
}

Image mottled(glm::ivec2 size, int seed, int blob) {
    Image image(size, transparent);
    const std::uint32_t base = scramble(seed, 1, 2);
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            const auto level = [&](int shift) {
                return static_cast<std::uint8_t>((base >> shift) % 160 + scramble(x / 2, y / 2, seed) % 8 * 12);
            };
            const float inside =
                blob == 0 ? 1
                          : static_cast<float>(blob) / 2 -
                                glm::length(glm::vec2(x % blob, y % blob) - static_cast<float>(blob - 1) / 2);
            if (inside > 0)
                image[{x, y}] = {level(0), level(8), level(16),
                                 static_cast<std::uint8_t>(255 * std::min(inside, 1.0F))};
        }
    }
    return image;
}

}  // namespace laige::cli
