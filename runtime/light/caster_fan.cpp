#include "light/caster_fan.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace laige {

CasterFan::CasterFan(std::span<const Caster> casters, glm::dvec3 eye, double radius, double margin)
    : eye_(eye), sectors_(std::bit_ceil(static_cast<std::size_t>(4 * radius))) {
    const auto area_of = [&](const Caster& caster) {
        return grown({glm::dvec2(caster.low) - glm::dvec2(eye), glm::dvec2(caster.high) - glm::dvec2(eye)}, margin);
    };
    std::vector<Entry> entries;
    for (const Caster& caster : casters) {
        const Area area = area_of(caster);
        const double nearest = glm::length(glm::clamp(glm::dvec2(0), area.low, area.high));
        const double farthest = glm::length(glm::max(-area.low, area.high));
        const double rise = caster.highest() - eye.z;
        const double elevation =
            nearest == 0 ? std::numeric_limits<double>::infinity() : rise / (rise > 0 ? nearest : farthest);
        if (nearest <= radius) entries.push_back({&caster, nearest, elevation});
    }
    std::ranges::sort(entries, {}, &Entry::distance);
    for (const Entry& entry : entries) {
        const Between<int> covered = entry.distance == 0 ? Between<int>{1, static_cast<int>(sectors_.size())}
                                                         : sectors_of(area_of(*entry.caster));
        for (int sector = covered.low; sector <= covered.high; ++sector)
            sectors_[sector & (sectors_.size() - 1)].push_back(entry);
    }
}

/// The eye must be outside the area, which then covers less than half a round.
Between<int> CasterFan::sectors_of(const Area& from_eye) const {
    const auto [low, high] = from_eye;
    const double first = bearing_of(low);
    Between<int> covered{sector_at(first), sector_at(first)};
    for (const glm::dvec2 corner : {glm::dvec2(low.x, high.y), glm::dvec2(high.x, low.y), high}) {
        const double bearing = bearing_of(corner);
        const int sector = sector_at(bearing + 4 * std::round((first - bearing) / 4));
        covered = {std::min(covered.low, sector), std::max(covered.high, sector)};
    }
    return covered;
}

}  // namespace laige
