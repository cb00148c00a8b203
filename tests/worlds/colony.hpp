#pragma once

#include <string>

#include "support/stage.hpp"

namespace laige::test {

/// Over the small scene's art: empty tilemaps, and things to spawn.
inline const std::string colony_scene = R"(projection: {tile: [16, 8]}
tiles:
  turf: {top: art/turf.png}
  slab: {top: art/slab.png}
sprites:
  pawn: {image: [art/pawn.png, art/slab.png], clips: {idle: {frames: 0}, fall: {frames: 0-1, ticks: 10, mode: once}}}
  hut: {image: art/slab.png, footprint: [2, 1]}
materials:
  plain: {code: "vec4 material(vec4 colour) { return colour; }"}
tilemaps:
  - {name: ground}
  - {name: plants, kind: upright}
prefabs:
  farm:
    - {name: house, sprite: hut, properties: {beds: 2}}
    - {name: yard, prefab: pen, at: [3, 0], layer: 1}
  pen:
    - {name: dolly, type: animal, sprite: pawn, at: [0, 1], path: {points: [[0, 3]]}}
    - {sprite: pawn, at: [1, 1, 2]}
objects:
  - {name: mayor, sprite: pawn, at: [0.5, 0.5], properties: {gold: 5, title: Sir}}
  - {sprite: pawn, at: [2.5, 0.5]}
  - {sprite: pawn, at: [3.5, 0.5]}
  - {name: north, prefab: farm, at: [6, 6]}
)";

inline constexpr TilemapId colony_ground{0};
inline constexpr TilemapId colony_plants{1};

}  // namespace laige::test
