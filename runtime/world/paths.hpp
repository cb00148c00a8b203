#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>

#include "laige/compiler.hpp"
#include "laige/pack_records.hpp"

namespace laige {

/// Where a path has taken an object, from its place.
struct Stride {
    glm::dvec3 offset{};
    glm::vec2 heading{};  ///< Zero if it has none.
};

/// An object's way along its path, which is a function of the tick.
class Walk {
public:
    Walk() = default;
    Walk(const PackTables& tables, const ObjectRecord& object)
        : speed_(object.speed), phase_(object.appearance.phase), playback_(object.playback) {
        const auto path = slice(tables.points, object.path);
        if (path.empty() || path.back().distance <= 0) return;
        first_ = path.data();
        count_ = object.path.count;
    }

    std::span<const PointRecord> path() const { return {first_, count_}; }

    /// The path must not be empty.
    LAIGE_ALWAYS_INLINE Stride at(std::int64_t tick) const {
        const PointRecord* last = first_ + count_ - 1;
        const double length = last->distance;
        double distance = double{speed_} * static_cast<double>(std::max<std::int64_t>(tick + phase_, 0));
        float sense = 1;
        if (playback_ == Playback::once) {
            distance = std::min(distance, length);
        } else {
            distance = remainder_of(distance, playback_ == Playback::loop ? length : 2 * length);
            sense = std::copysign(1.0F, static_cast<float>(length - distance));
            distance = std::min(distance, 2 * length - distance);
        }
        const PointRecord* from = first_ + leg_;
        if (distance < from->distance || distance >= from[1].distance) [[unlikely]] {
            from = std::ranges::upper_bound(first_ + 1, last, distance, {}, &PointRecord::distance) - 1;
            leg_ = static_cast<std::uint32_t>(from - first_);
        }
        const PointRecord& to = from[1];
        const double leg = to.distance - from->distance;
        const double share = leg > 0 ? std::min(std::max((distance - from->distance) / leg, 0.0), 1.0) : 0;
        return {glm::dvec3(from->at) * (1 - share) + glm::dvec3(to.at) * share, glm::vec2(to.at - from->at) * sense};
    }

private:
    /// Of numbers that are not negative. It is several times as quick as `std::fmod`.
    static double remainder_of(double value, double divisor) {
        constexpr double most_turns = 1e18;
        const auto turns = static_cast<std::int64_t>(std::min(value / divisor, most_turns));
        return std::min(std::max(value - static_cast<double>(turns) * divisor, 0.0), divisor);
    }

    const PointRecord* first_ = nullptr;
    std::uint32_t count_ = 0;
    mutable std::uint32_t leg_ = 0;  ///< The last that it was on, which is seldom left.
    float speed_ = 0;
    std::int32_t phase_ = 0;
    Playback playback_ = Playback::loop;
};

}  // namespace laige
