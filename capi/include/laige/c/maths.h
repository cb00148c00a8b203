// Other engines' axes, fixed-point numbers, depth keys and the sorter.
#ifndef LAIGE_C_MATHS_H
#define LAIGE_C_MATHS_H

#include "base.h"

typedef uint8_t laige_axis;
enum {
    LAIGE_AXIS_PLUS_X = 0,
    LAIGE_AXIS_MINUS_X = 1,
    LAIGE_AXIS_PLUS_Y = 2,
    LAIGE_AXIS_MINUS_Y = 3,
    LAIGE_AXIS_PLUS_Z = 4,
    LAIGE_AXIS_MINUS_Z = 5
};

/// Which way another program's axes point. The three must differ.
typedef struct laige_axes {
    laige_axis right;    ///< Becomes laige's +x, which is the default.
    laige_axis up;       ///< Becomes +z, the default.
    laige_axis forward;  ///< Becomes +y, the default.
} laige_axes;

LAIGE_API laige_axes laige_axes_unity(void);
LAIGE_API laige_axes laige_axes_monogame(void);
LAIGE_API laige_axes laige_axes_unreal(void);

typedef struct laige_foreign_space {
    laige_dvec3 origin;  ///< The foreign point that is laige's (0, 0, 0).
    double per_tile;     ///< Foreign units; each must be positive. Default: 1.
    double per_step;     ///< Default: 1.
    laige_axes axes;
} laige_foreign_space;

LAIGE_API laige_foreign_space laige_foreign_space_default(void);
LAIGE_API laige_status laige_foreign_to_world(const laige_foreign_space* space, laige_dvec3 point, laige_dvec3* result);
LAIGE_API laige_status laige_foreign_from_world(const laige_foreign_space* space, laige_dvec3 point,
                                                laige_dvec3* result);

/// For directions and velocities, which have no origin.
LAIGE_API laige_status laige_foreign_offset_to_world(const laige_foreign_space* space, laige_dvec3 offset,
                                                     laige_dvec3* result);
LAIGE_API laige_status laige_foreign_offset_from_world(const laige_foreign_space* space, laige_dvec3 offset,
                                                       laige_dvec3* result);

/// A Q16.16 number, in which 65536 is one. Every operation saturates, and rounds to nearest with ties to even, the
/// same on every platform. Compare them as integers.
typedef int32_t laige_fixed;

/// NaN goes to the lower bound.
LAIGE_API laige_fixed laige_fixed_from_double(double value);
LAIGE_API double laige_fixed_to_double(laige_fixed value);
LAIGE_API laige_fixed laige_fixed_negate(laige_fixed value);
LAIGE_API laige_fixed laige_fixed_add(laige_fixed a, laige_fixed b);
LAIGE_API laige_fixed laige_fixed_subtract(laige_fixed a, laige_fixed b);
LAIGE_API laige_fixed laige_fixed_multiply(laige_fixed a, laige_fixed b);

/// Division by zero gives the bound on the dividend's side, or zero for zero.
LAIGE_API laige_fixed laige_fixed_divide(laige_fixed a, laige_fixed b);

/// Channel by channel, as a tint is applied.
LAIGE_API laige_colour laige_colour_multiply(laige_colour a, laige_colour b);

/// Any input gives a key, and input outside the domain gives the key of its edge. docs/depth.md has the formula.
LAIGE_API laige_depth_key laige_depth_key_of(float x, float y, int32_t z, int32_t layer);
LAIGE_API laige_depth_key laige_depth_key_of_fixed(laige_fixed x, laige_fixed y, int32_t z, int32_t layer);
LAIGE_API int32_t laige_depth_key_layer(laige_depth_key key);

/// A stable sort from keys to indices, with all the storage that up to `capacity` keys need.
LAIGE_API laige_status laige_sorter_create(uint32_t capacity, laige_sorter** sorter);
LAIGE_API laige_status laige_sorter_destroy(laige_sorter* sorter);

/// Gives `count` indices into the keys, by ascending key. They are the sorter's, and last until it next sorts. More
/// keys than its capacity is a budget error.
LAIGE_API laige_status laige_sorter_sort(laige_sorter* sorter, const laige_depth_key* keys, size_t count,
                                         const uint32_t** order);

#endif
