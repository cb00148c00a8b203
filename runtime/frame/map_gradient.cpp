#include "frame/map_gradient.hpp"

#include <cmath>

#include "internal/seams.hpp"

namespace laige {
namespace {

/// Along a row or a column, which has that many texels before `level` and after it.
std::optional<float> gain_at(const std::uint16_t* level, std::ptrdiff_t stride, int before, int after) {
    const auto gain_round = [&](int middle) -> std::optional<float> {
        if (middle - 1 < -before || middle + 1 > after) return std::nullopt;
        const auto at = [&](int offset) { return int{level[(middle + offset) * stride]}; };
        // Each level is rounded, and its lowest bits are a clearance.
        if (std::abs(at(-1) - 2 * at(0) + at(1)) > 2 + 2 * full_clearance) return std::nullopt;
        return static_cast<float>(at(1) - at(-1)) / 2;
    };
    if (const auto centred = gain_round(0)) return centred;
    // Beyond its outline a map is level, so the steeper side is the face's.
    const auto first = gain_round(-1);
    const auto second = gain_round(1);
    return !first || (second && std::abs(*second) > std::abs(*first)) ? second : first;
}

}  // namespace

MapGradient gradient_at(const HeightMapRecord& map, std::span<const std::uint16_t> levels, glm::ivec2 texel) {
    const std::uint16_t* level = &levels[static_cast<std::size_t>(texel.y) * map.width + texel.x];
    return {gain_at(level, 1, texel.x, map.width - 1 - texel.x),
            gain_at(level, map.width, texel.y, map.height - 1 - texel.y)};
}

}  // namespace laige
