#include "call.hpp"
#include "laige/sorter.hpp"

namespace laige::capi {

/// The arguments of `ForeignSpace::create`.
struct ForeignChoice {
    Axes axes;
    ForeignUnits units;
};

LAIGE_MIRROR(laige_axes, Axes) {
    LAIGE_FIELD(right);
    LAIGE_FIELD(up);
    LAIGE_FIELD(forward);
}

LAIGE_MIRROR(laige_foreign_space, ForeignChoice) {
    LAIGE_FIELD(axes);
    visit("origin", c.origin, cpp.units.origin);
    visit("per_tile", c.per_tile, cpp.units.per_tile);
    visit("per_step", c.per_step, cpp.units.per_step);
}

template <>
struct Held<laige_sorter> final : Entry {
    explicit Held(std::size_t capacity) : sorter(capacity) {}

    Sorter sorter;
};

namespace {

Result<> convert(const laige_foreign_space* space, glm::dvec3 (ForeignSpace::*how)(glm::dvec3) const, laige_dvec3 from,
                 laige_dvec3* to) {
    const ForeignChoice choice = to_cpp(*space);
    return ForeignSpace::create(choice.axes, choice.units).map([&](const ForeignSpace& valid) {
        put((valid.*how)(to_cpp(from)), to);
    });
}

}  // namespace
}  // namespace laige::capi

using namespace laige;
using namespace laige::capi;

laige_axes laige_axes_unity() {
    return to_c<laige_axes>(unity_axes);
}

laige_axes laige_axes_monogame() {
    return to_c<laige_axes>(monogame_axes);
}

laige_axes laige_axes_unreal() {
    return to_c<laige_axes>(unreal_axes);
}

laige_foreign_space laige_foreign_space_default() {
    return default_of<laige_foreign_space>();
}

laige_status laige_foreign_to_world(const laige_foreign_space* space, laige_dvec3 point, laige_dvec3* result) {
    return LAIGE_CHECK(space, result).then([&] { return convert(space, &ForeignSpace::to_world, point, result); });
}

laige_status laige_foreign_from_world(const laige_foreign_space* space, laige_dvec3 point, laige_dvec3* result) {
    return LAIGE_CHECK(space, result).then([&] { return convert(space, &ForeignSpace::from_world, point, result); });
}

laige_status laige_foreign_offset_to_world(const laige_foreign_space* space, laige_dvec3 offset, laige_dvec3* result) {
    return LAIGE_CHECK(space, result).then([&] {
        return convert(space, &ForeignSpace::offset_to_world, offset, result);
    });
}

laige_status laige_foreign_offset_from_world(const laige_foreign_space* space, laige_dvec3 offset,
                                             laige_dvec3* result) {
    return LAIGE_CHECK(space, result).then([&] {
        return convert(space, &ForeignSpace::offset_from_world, offset, result);
    });
}

laige_fixed laige_fixed_from_double(double value) {
    return Fixed::from(value).raw;
}

double laige_fixed_to_double(laige_fixed value) {
    return static_cast<double>(Fixed{value});
}

laige_fixed laige_fixed_negate(laige_fixed value) {
    return (-Fixed{value}).raw;
}

laige_fixed laige_fixed_add(laige_fixed a, laige_fixed b) {
    return (Fixed{a} + Fixed{b}).raw;
}

laige_fixed laige_fixed_subtract(laige_fixed a, laige_fixed b) {
    return (Fixed{a} - Fixed{b}).raw;
}

laige_fixed laige_fixed_multiply(laige_fixed a, laige_fixed b) {
    return (Fixed{a} * Fixed{b}).raw;
}

laige_fixed laige_fixed_divide(laige_fixed a, laige_fixed b) {
    return (Fixed{a} / Fixed{b}).raw;
}

laige_colour laige_colour_multiply(laige_colour a, laige_colour b) {
    return to_c<laige_colour>(to_cpp(a) * to_cpp(b));
}

laige_depth_key laige_depth_key_of(float x, float y, int32_t z, int32_t layer) {
    return depth_key(x, y, z, layer);
}

laige_depth_key laige_depth_key_of_fixed(laige_fixed x, laige_fixed y, int32_t z, int32_t layer) {
    return depth_key(Fixed{x}, Fixed{y}, z, layer);
}

int32_t laige_depth_key_layer(laige_depth_key key) {
    return layer_of(key);
}

laige_status laige_sorter_create(uint32_t capacity, laige_sorter** sorter) {
    return LAIGE_CHECK(sorter).then([&] { return make_handle(sorter, capacity); });
}

laige_status laige_sorter_destroy(laige_sorter* sorter) {
    return LAIGE_DESTROY(sorter);
}

laige_status laige_sorter_sort(laige_sorter* sorter, const laige_depth_key* keys, size_t count,
                               const uint32_t** order) {
    return LAIGE_CHECK(sorter, array(keys, count), order).then([&] {
        return held(sorter).sorter.sort({keys, count}).map([&] { *order = held(sorter).sorter.order().data(); });
    });
}
