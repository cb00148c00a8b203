#include "laige/axes.hpp"

#include <cmath>

namespace laige {
namespace {

int component_of(Axis axis) {
    return static_cast<int>(axis) / 2;
}

double sign_of(Axis axis) {
    return static_cast<int>(axis) % 2 == 0 ? 1 : -1;
}

}  // namespace

Result<ForeignSpace> ForeignSpace::create(const Axes& axes, const ForeignUnits& units) {
    const auto bit = [](Axis axis) { return axis <= Axis::minus_z ? 1 << component_of(axis) : 0; };
    if ((bit(axes.right) | bit(axes.up) | bit(axes.forward)) != 7)
        return fail(ErrorCode::invalid, "'right', 'up' and 'forward' must be three different axes");
    if (!std::isnormal(units.per_tile) || !std::isnormal(units.per_step) || units.per_tile < 0 || units.per_step < 0)
        return fail(ErrorCode::invalid, "'per_tile' and 'per_step' must be positive");
    if (!std::isfinite(units.origin.x + units.origin.y + units.origin.z))
        return fail(ErrorCode::invalid, "'origin' must be finite");
    ForeignSpace space;
    space.axes_ = axes;
    space.units_ = units;
    return space;
}

glm::dvec3 ForeignSpace::to_world(glm::dvec3 point) const {
    return offset_to_world(point - units_.origin);
}

glm::dvec3 ForeignSpace::from_world(glm::dvec3 point) const {
    return offset_from_world(point) + units_.origin;
}

glm::dvec3 ForeignSpace::offset_to_world(glm::dvec3 offset) const {
    const auto along = [&](Axis axis) { return offset[component_of(axis)] * sign_of(axis); };
    return {along(axes_.right) / units_.per_tile, along(axes_.forward) / units_.per_tile,
            along(axes_.up) / units_.per_step};
}

glm::dvec3 ForeignSpace::offset_from_world(glm::dvec3 offset) const {
    glm::dvec3 foreign{};
    const auto set = [&](Axis axis, double length) { foreign[component_of(axis)] = length * sign_of(axis); };
    set(axes_.right, offset.x * units_.per_tile);
    set(axes_.forward, offset.y * units_.per_tile);
    set(axes_.up, offset.z * units_.per_step);
    return foreign;
}

}  // namespace laige
