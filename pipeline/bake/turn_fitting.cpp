#include "bake/turn_fitting.hpp"

#include <algorithm>
#include <vector>

#include <glm/vector_relational.hpp>

#include "internal/turns.hpp"

namespace laige {
namespace {

using Boxes = std::vector<SolidBox>;

/// Far less than a pixel.
constexpr float slack = 1.0F / 1024;

SolidBox bounds_of(const Boxes& boxes) {
    SolidBox bounds = boxes.empty() ? SolidBox() : boxes.front();
    for (const SolidBox& box : boxes) bounds = {glm::min(bounds.low, box.low), glm::max(bounds.high, box.high)};
    return bounds;
}

/// Whether the corners and the middle of each of the inner boxes, once moved, are in one of the outer.
bool encloses(const Boxes& outer, const Boxes& inner, glm::vec2 shift) {
    return std::ranges::all_of(inner, [&](const SolidBox& box) {
        for (int index = 0; index <= 8; ++index) {
            const glm::vec3 share = index == 8 ? glm::vec3(0.5) : glm::vec3(index & 1, index >> 1 & 1, index >> 2);
            const glm::vec3 point = glm::mix(box.low, box.high, share) + glm::vec3(shift, 0);
            const auto holds = [&](const SolidBox& other) {
                return glm::clamp(point, other.low - slack, other.high + slack) == point;
            };
            if (std::ranges::none_of(outer, holds)) return false;
        }
        return true;
    });
}

}  // namespace

TurnFit fit_turn(std::span<const SolidBox> boxes, Slope slope, int turn) {
    const Boxes shown(boxes.begin(), boxes.end());
    const SolidBox bounds = bounds_of(shown);
    const auto try_with = [&](bool mirror) {
        Boxes wanted;
        for (const SolidBox& box : boxes) wanted.push_back(mirror ? mirrored(turned(box, turn)) : turned(box, turn));
        const SolidBox target = bounds_of(wanted);
        const glm::vec2 shift = (target.low + target.high - bounds.low - bounds.high) / 2.0F;
        const bool same_slope = slope == (mirror ? mirrored(turned(slope, turn)) : turned(slope, turn));
        return TurnFit{mirror, shift, same_slope && encloses(wanted, shown, shift) && encloses(shown, wanted, -shift)};
    };
    const TurnFit plain = try_with(false);
    if (plain.fits) return plain;
    const TurnFit mirror = try_with(true);
    const glm::vec3 size = bounds.high - bounds.low;
    return mirror.fits || (turn != 2 && std::abs(size.x - size.y) > slack) ? mirror : plain;
}

}  // namespace laige
