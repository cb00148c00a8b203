#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include <glm/geometric.hpp>

#include "light/casters.hpp"

namespace laige {

/// Casters, by the sectors round an eye that they cover. It borrows them.
class CasterFan {
public:
    /// Sectors are at most about a tile wide at `radius`. Each caster counts as `margin` tiles larger on every side.
    CasterFan(std::span<const Caster> casters, glm::dvec3 eye, double radius, double margin);

    /// Calls `visit(caster)`, nearest first, for each that may reach above the line from the eye to the target, until
    /// one returns true.
    bool any_before(glm::dvec3 target, const auto& visit) const {
        const glm::dvec3 way = target - eye_;
        const double distance = std::max(glm::length(glm::dvec2(way)), least_distance);
        const double elevation = way.z / distance;
        for (const Entry& entry : sectors_[sector_at(bearing_of(way)) & (sectors_.size() - 1)]) {
            if (entry.distance > distance) break;
            if (entry.elevation >= elevation && visit(*entry.caster)) return true;
        }
        return false;
    }

private:
    static constexpr double least_distance = 1e-9;

    struct Entry {
        const Caster* caster;
        double distance;   ///< Of its nearest point, along the ground.
        double elevation;  ///< No point of it is more steps above the eye for each tile of its distance.
    };

    /// Grows from 0 to 4 round the eye, by 1 in each quarter.
    static double bearing_of(glm::dvec2 way) {
        const double share = way.x / std::max(std::abs(way.x) + std::abs(way.y), least_distance);
        return way.y < 0 ? 3 + share : 1 - share;
    }
    /// It goes on counting past a whole round, and below 0.
    int sector_at(double bearing) const {
        return static_cast<int>(std::floor(bearing * static_cast<double>(sectors_.size()) / 4));
    }
    Between<int> sectors_of(const Area& from_eye) const;

    glm::dvec3 eye_;
    std::vector<std::vector<Entry>> sectors_;  ///< As many as a power of two.
};

}  // namespace laige
