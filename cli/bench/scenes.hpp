#pragma once

#include <compare>
#include <cstdint>
#include <filesystem>

#include "laige/kinds.hpp"
#include "source_folder.hpp"

namespace laige::cli {

/// What a world has beyond the reference scene.
enum class Extra : std::uint8_t {
    nothing,
    styles,           ///< The material `flash`, and the four sheets again with a footprint, as `house0` and so on.
    overlays,         ///< Three full overlay tilemaps, `overlay1` to `overlay3`.
    trees,            ///< The upright tilemap `trees`, with a tree on every cell.
    slopes,           ///< A slope on every cell.
    hills,            ///< Rolling hills for its plateaus, with `trees` on one cell in 8 and an overlay of `roads`.
    districts,        ///< An object on one cell in 64, by way of prefabs. The side must be a multiple of 128.
    still_objects,    ///< On the ground, of the type `unit`, and named `object0` and so on.
    walking_objects,  ///< The same, each on a path.
};

/// The reference scene has plateaus and cliffs on the tilemap `ground`, four animated sheets from `unit0`, three
/// parallax layers and eight emitters.
struct WorldPlan {
    int side = 256;
    Extra extra = Extra::nothing;
    int objects = 0;  ///< How many still or walking ones.
    DepthRule depth = DepthRule::solid;

    friend auto operator<=>(const WorldPlan&, const WorldPlan&) = default;
};

// Each writes a scene with its art, as a function of its arguments alone, and gives its path.

/// As `world-SIDE.yaml`.
std::filesystem::path write_world(const SourceFolder& folder, const WorldPlan& plan);

/// That many sprites, each in a file of its own, as `images-COUNT.yaml`.
std::filesystem::path write_images(const SourceFolder& folder, int count);

}  // namespace laige::cli
