#pragma once

#include <array>
#include <cmath>
#include <cstdlib>

#include <glm/vec2.hpp>

#include "laige/kinds.hpp"
#include "laige/slope.hpp"

// The planes of a sloped top. Points count from the cell's least corner.
namespace laige {

/// All of a top, or the half that lacks one corner.
struct Facet {
    static constexpr int no_corner = -1;

    glm::ivec2 gradient{};    ///< Steps a tile.
    int rise = 0;             ///< Of its plane, at the least corner.
    int without = no_corner;  ///< The corner's x, plus twice its y.

    double rise_at(glm::dvec2 point) const { return rise + gradient.x * point.x + gradient.y * point.y; }

    /// Of a point in the cell.
    bool holds(glm::dvec2 point) const {
        return without == no_corner || std::abs(point.x - (without & 1)) + std::abs(point.y - (without >> 1)) >= 1;
    }

    /// How much of its level area it has on screen; not positive if it is turned away from rays of that direction.
    double share_seen(glm::dvec2 ray) const { return 1 - gradient.x * ray.x - gradient.y * ray.y; }
};

/// A top that is not planar is cut along the diagonal whose ends differ less, or on a tie along the lower one.
class Facets {
public:
    explicit Facets(Slope slope) {
        const auto [z0, z1, z2, z3] =
            std::array<int, 4>{slope.rises[0], slope.rises[1], slope.rises[2], slope.rises[3]};
        const int first = std::abs(z0 - z2);
        const int second = std::abs(z1 - z3);
        if (z0 + z2 == z1 + z3) {
            facets_[0] = {{z1 - z0, z3 - z0}, z0};
        } else if (first != second ? first < second : z0 + z2 < z1 + z3) {
            facets_ = {{{{z1 - z0, z2 - z1}, z0, 2}, {{z2 - z3, z3 - z0}, z0, 1}}};
        } else {
            facets_ = {{{{z1 - z0, z3 - z0}, z0, 3}, {{z2 - z3, z2 - z1}, z1 + z3 - z2, 0}}};
        }
    }

    const Facet* begin() const { return facets_.data(); }
    const Facet* end() const { return begin() + (facets_[0].without == Facet::no_corner ? 1 : 2); }

    const Facet& at(glm::dvec2 point) const { return facets_[facets_[0].holds(point) ? 0 : 1]; }

private:
    std::array<Facet, 2> facets_{};
};

/// Why a tilemap of that kind can have no slopes, or null if it can.
constexpr const char* fault_of_slopes(DepthRule rule, TilemapKind kind) {
    if (rule != DepthRule::solid) return "slopes need 'depth: solid'";
    return kind == TilemapKind::water ? "water is always level" : nullptr;
}

inline double rise_at(Slope slope, glm::dvec2 point) {
    return slope.is_level() ? 0 : Facets(slope).at(point).rise_at(point);
}

}  // namespace laige
