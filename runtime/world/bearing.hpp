#pragma once

#include <cmath>
#include <cstdint>

#include "laige/compiler.hpp"

namespace laige {

/// The nearest of 8 directions in the low three bits, and of 4 above those. They go from +x round through +y.
LAIGE_ALWAYS_INLINE inline std::uint32_t bearing_of(float x, float y) {
    constexpr float tan_of_half_an_eighth = 0.41421356F;
    const float along_x = std::abs(x);
    const float along_y = std::abs(y);
    const std::uint32_t x_axis = x < 0 ? 4 : 0;
    const std::uint32_t y_axis = y < 0 ? 6 : 2;
    const std::uint32_t diagonal = y_axis + ((x < 0) == (y < 0) ? -1 : 1);
    const std::uint32_t off_x_axis = along_y * tan_of_half_an_eighth < along_x ? diagonal : y_axis;
    const std::uint32_t eighth = along_x * tan_of_half_an_eighth < along_y ? off_x_axis : x_axis;
    return eighth | (along_x < along_y ? y_axis : x_axis) << 2;
}

/// Reads a bearing as one of 1, 4 or 8 directions.
class DirectionSet {
public:
    explicit DirectionSet(std::uint32_t count) : shift_(count == 4 ? 3 : 0), mask_(count - 1) {}

    std::uint32_t index_of(std::uint32_t bearing) const { return bearing >> shift_ & mask_; }

private:
    std::uint32_t shift_;
    std::uint32_t mask_;
};

}  // namespace laige
