#pragma once

#include <glm/common.hpp>

#include "laige/pack_records.hpp"

// Quarter turns about the origin, each of which takes (x, y) to (-y, x), and the mirror that swaps x with y.
namespace laige {

/// Whether a scene can be shown at that turn.
inline Result<> check_turn(int turn, const Projection& projection, bool may_turn) {
    if (turn == 0) return {};
    if (turn < 0 || turn > 3) return fail(ErrorCode::invalid, "the camera's turn must be from 0 to 3");
    return may_turn ? projection.supports_turns() : fail(ErrorCode::unsupported, "the scene has 'turns: false'");
}

/// `turns` may be negative.
template <class Vector>
constexpr Vector turned(Vector point, int turns) {
    if ((turns & 1) != 0) point = {-point.y, point.x};
    return (turns & 2) != 0 ? Vector{-point.x, -point.y} : point;
}

inline SolidBox turned(const SolidBox& box, int turns) {
    const glm::vec2 first = turned(glm::vec2(box.low), turns);
    const glm::vec2 second = turned(glm::vec2(box.high), turns);
    return {{glm::min(first, second), box.low.z}, {glm::max(first, second), box.high.z}};
}

/// About the cell's centre.
constexpr Slope turned(Slope slope, int turns) {
    const auto rise = [&](int corner) { return slope.rises[(corner - turns) & 3]; };
    return {rise(0), rise(1), rise(2), rise(3)};
}

inline SolidBox mirrored(const SolidBox& box) {
    return {{box.low.y, box.low.x, box.low.z}, {box.high.y, box.high.x, box.high.z}};
}

constexpr Slope mirrored(Slope slope) {
    return {slope.rises[0], slope.rises[3], slope.rises[2], slope.rises[1]};
}

}  // namespace laige
