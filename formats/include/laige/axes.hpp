#pragma once

#include <cstdint>

#include <glm/vec3.hpp>

#include "laige/error.hpp"

namespace laige {

enum class Axis : std::uint8_t { plus_x, minus_x, plus_y, minus_y, plus_z, minus_z };

/// Which way another program's axes point.
struct Axes {
    Axis right = Axis::plus_x;
    Axis up = Axis::plus_z;
    Axis forward = Axis::plus_y;
};

inline constexpr Axes unity_axes{Axis::plus_x, Axis::plus_y, Axis::plus_z};
inline constexpr Axes monogame_axes{Axis::plus_x, Axis::plus_y, Axis::minus_z};
inline constexpr Axes unreal_axes{Axis::plus_y, Axis::plus_z, Axis::plus_x};

struct ForeignUnits {
    double per_tile = 1;
    double per_step = 1;
    glm::dvec3 origin{};  ///< The foreign point that is laige's (0, 0, 0).
};

/// Converts at the boundary with another program: right becomes +x, forward +y and up +z.
class ForeignSpace {
public:
    /// The three axes must differ, the units be positive, and the origin be finite.
    [[nodiscard]] static Result<ForeignSpace> create(const Axes& axes, const ForeignUnits& units = {});

    glm::dvec3 to_world(glm::dvec3 point) const;
    glm::dvec3 from_world(glm::dvec3 point) const;

    /// For directions and velocities, which have no origin.
    glm::dvec3 offset_to_world(glm::dvec3 offset) const;
    glm::dvec3 offset_from_world(glm::dvec3 offset) const;

private:
    Axes axes_;
    ForeignUnits units_;
};

}  // namespace laige
