#pragma once

#include "laige/pack_records.hpp"

namespace laige {

/// The values that a number may take, both ends included.
struct Limit {
    double low = 0;
    double high = 0;

    /// False for NaN.
    constexpr bool contains(double value) const { return value >= low && value <= high; }
    bool contains(glm::dvec2 pair) const { return contains(pair.x) && contains(pair.y); }
};

/// Each range that more than one of the scene reader, `check` and the pack's verifier enforces. A test holds
/// docs/scene.schema.json to the reader.
namespace limits {

inline constexpr Limit coordinate{-max_coordinate, max_coordinate};
inline constexpr Limit height{-max_height, max_height};
inline constexpr Limit layer{min_layer, max_layer};
inline constexpr Limit tick_rate{1, max_tick_rate};

// A projection, in pixels.
inline constexpr Limit axis{-16384, 16384};
inline constexpr Limit step{1.0 / 16, axis.high};

// Slopes and shapes.
inline constexpr Limit rise{0, max_rise};
inline constexpr Limit relief{0, 4};
inline constexpr Limit box_corner{-max_footprint, max_footprint};
inline constexpr Limit tile_box_corner{-max_overhang, max_overhang + 1};  ///< Along x and y.

// Sprites and objects.
inline constexpr Limit pivot{-max_pivot, max_pivot};
inline constexpr Limit footprint{1.0 / 16, max_footprint};
inline constexpr Limit roof{0, 2 * max_height};
inline constexpr Limit object_scale{-max_scale, max_scale};
inline constexpr Limit speed{0, max_coordinate};

// Parallax layers.
inline constexpr Limit factor{-max_factor, max_factor};
inline constexpr Limit image_size{1.0 / 256, max_coordinate};
inline constexpr Limit image_scale{1 / max_scale, max_scale};
inline constexpr Limit scroll{-1, 1};

// Particles.
inline constexpr Limit particle_count{0, max_particles};
inline constexpr Limit warm_up{0, max_warm_up};
inline constexpr Limit spread{0, 4096};
inline constexpr Limit rate{0, max_coordinate};
inline constexpr Limit life{1, max_life};
inline constexpr Limit particle_size{0, max_scale};
inline constexpr Limit fade_ticks{0, max_life};

// Light.
inline constexpr Limit lamp_radius{1.0 / 16, max_lamp_radius};
inline constexpr Limit intensity{0, max_lamp_intensity};
inline constexpr Limit flicker{0, 1};
inline constexpr Limit lamp_offset{-64, 64};  ///< From its object or its cell, along each axis.

// The camera.
inline constexpr Limit zoom{min_zoom, max_zoom};
inline constexpr Limit smoothing{0, 1};             ///< But not 1 itself.
inline constexpr Limit snap{1e-4, max_coordinate};  ///< Or 0.
inline constexpr Limit turn{0, 3};
inline constexpr Limit shake_pixels{0, 65536};

}  // namespace limits
}  // namespace laige
