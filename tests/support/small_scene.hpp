#pragma once

#include <string>

#include "support/workspace.hpp"

namespace laige::test {

inline constexpr Colour green{40, 160, 60, 255};
inline constexpr Colour grey{130, 130, 140, 255};
inline constexpr Colour red{200, 40, 40, 255};

/// Tests count on its line numbers.
inline const std::string small_scene = R"(version: 1
projection: {tile: [64, 32]}
tiles:
  turf: {top: art/turf.png}
  slab: {top: art/slab.png}
sprites:
  pawn: {image: art/pawn.png, pivot: [4, 12]}
tilemaps:
  - name: ground
    cells: |
      turf turf slab
      .    slab slab
    heights: |
      0 0 1
      0 2 1
objects:
  - {name: pawn, sprite: pawn, at: [0.5, 0.5]}
)";

/// A workspace with the small scene's art.
struct SmallWorkspace : Workspace {
    SmallWorkspace() {
        write("art/turf.png", Image({4, 4}, green));
        write("art/slab.png", Image({4, 4}, grey));
        write("art/pawn.png", Image({8, 12}, red));
    }
};

}  // namespace laige::test
