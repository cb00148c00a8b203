#pragma once

namespace laige::cli {

inline constexpr const char* starter_scene =
    R"(# Leave `laige view scene.yaml` open while you edit: it reloads when this file or its art is saved.

projection: {tile: [64, 32], step: 16}  # a cell's size on screen, and the pixels in one step of height
background: "#22304a"

# A `top` is a square texture, which laige lays on the cell. For a tile that is drawn isometric already, use `image`.
tiles:
  grass: {top: art/grass.png, side: &walls [art/wall_lit.png, art/wall_dim.png]}
  sand: {top: art/sand.png, side: *walls}
  stone: {top: art/paving.png, side: *walls}
  pond: {top: art/pond.png, side: *walls}

# The `pivot` is the pixel that stands on the ground. For an export of Aseprite or TexturePacker, use `sheet: FILE.json`.
sprites:
  tree: {image: art/tree.png, pivot: [28, 68]}
  walker: {image: art/walker.png, grid: [24, 40], ms: 150, pivot: [12, 36]}

# x runs along a line, and down to the right on screen; y runs down the lines, and down to the left. "." is empty.
tilemaps:
  - name: ground
    cells: |
      grass grass grass grass grass grass grass .
      grass grass stone stone stone grass grass grass
      grass grass grass grass stone grass grass grass
      grass grass grass grass stone stone stone stone
      grass grass sand  sand  stone grass grass grass
      grass sand  pond  pond  stone grass grass grass
      grass sand  pond  pond  stone grass grass grass
      .     grass pond  pond  stone grass grass .
    heights: |
      4 4 4 3 2 2 2 0
      4 4 3 2 1 1 1 1
      3 3 3 1 1 1 1 1
      2 2 1 1 1 1 1 1
      2 1 1 1 1 1 1 1
      1 1 0 0 1 1 1 1
      1 1 0 0 1 1 1 1
      0 1 0 0 1 1 1 0
    base: -1  # where the outer walls end

# `at: [x, y]` stands on the ground, however high that is. The middle of the first cell is [0.5, 0.5].
objects:
  - {sprite: tree, at: [0.7, 0.7]}
  - {sprite: tree, at: [6.4, 0.6]}
  - {sprite: tree, at: [0.5, 5.5]}
  - name: player
    sprite: walker
    at: [4.5, 5.5]
    path: {points: [[4.5, 3.5], [7.5, 3.5]], mode: ping_pong}
    properties: {health: 10}  # your game's own data
)";

}  // namespace laige::cli
