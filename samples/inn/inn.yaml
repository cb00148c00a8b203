# yaml-language-server: $schema=../../docs/scene.schema.json
# An inn among hills. But for the people and the plants, the baker draws it all from flat textures, for all four turns.
background: "#fcdcb4"
light:  # Late afternoon. The game has the other hours, in sky.hpp.
  ambient: "#8088b4"
  sun: {towards: [-0.9, 1, 1.5], colour: "#a87018"}
relief: 0.45
camera: {center: [10, 10], zoom_range: [1, 4], smoothing: 0.9}

parallax:
  - {name: stars, image: art/stars.png, layer: background, repeat: true, factor: 0.95, blend: screen, unlit: true}

tilemaps:
  - {name: ground, cells: {file: grids/ground.csv}, corner_heights: {file: art/hills.png, range: [0, 8]}, base: -1,
     tint: "#ffe6f4"}
  - {name: paths, kind: overlay, cells: {file: grids/paths.csv}}
  - {name: plants, kind: upright, cells: {file: grids/plants.csv}}
  - name: pond
    kind: water
    origin: [16, 14]
    heights: 1
    lift: 0.4
    tint: "#ffffffc0"
    cells: [w w w w w w, w w w w w w, w w w w w w, w w w w w w, w w w w w w, w w w w w w]

  # A wall runs along its cell's edge at -y (x), at -x (y), or both. `o` has a window, and `d` a door.
  - name: downstairs
    kind: upright
    origin: [7, 6]
    cells: |
      xy x  xo x  x  x  y
      y  .  .  .  .  .  yo
      yo .  .  .  .  .  y
      y  .  .  .  .  .  yo
      y  .  .  .  .  .  y
      x  xo x  xd x  xo .

  # A storey is ground whose `base` is above the ground below. A cut at that height lifts it, and all that is on it.
  - name: upper_floor
    origin: [7, 6]
    heights: 6
    base: 6
    cells: |
      f f . . . f
      f f f f f f
      f f f f f f
      f f f f f f
      f f f f f f
  - name: upstairs
    kind: upright
    origin: [7, 6]
    heights: 6
    cells: |
      XY X  XO X  XO X  Y
      YO .  .  .  .  .  YO
      Y  .  .  .  .  .  Y
      YO .  .  .  .  .  YO
      Y  .  .  .  .  .  Y
      X  XO X  XO X  XO .
  - name: glass
    kind: upright
    origin: [7, 6]
    heights: 6
    cells: |
      .  .  GX .  GX .  .
      GY .  .  .  .  .  GY
      .  .  .  .  .  .  .
      GY .  .  .  .  .  GY
      .  .  .  .  .  .  .
      .  GX .  GX .  GX .
  - name: roof
    origin: [7, 6]
    base: 9
    cells: [r r r r r r, r r r r r r, r r r r r r, r r r r r r, r r r r r r]
    corner_heights: |
      9  9  9  9  9  9  9
      11 11 11 11 11 11 11
      12 12 12 12 12 12 12
      12 12 12 12 12 12 12
      11 11 11 11 11 11 11
      9  9  9  9  9  9  9

  - name: yard
    kind: upright
    origin: [7, 11]
    cells: |
      fy .  .  .  .  .  fy
      fy .  .  .  .  .  fy
      fy .  .  .  .  .  fy
      fy .  .  .  .  .  fy
      fx fx fx .  fx fx .

objects:
  - {name: start, at: [10.5, 16.5]}
  - {name: indoors, at: [7, 6], size: [6, 5]}
  - {sprite: stairs, at: [9, 6]}
  - {sprite: eaves, at: [7, 6, 9]}
  - {sprite: chimney, at: [7.5, 8.2, 9]}
  - {sprite: sign, at: [10, 11, 5]}
  - {sprite: planter, at: [8, 11, 6]}
  - {sprite: planter, at: [10, 11, 6]}
  - {sprite: planter, at: [12, 11, 6]}
  - {sprite: hearth, at: [7.125, 7.2]}
  - {sprite: table, at: [8.5, 9.5]}
  - {sprite: table, at: [11.6, 8.5]}
  - {sprite: table, at: [8.1, 12.1]}
  - {sprite: cargo, at: [13.7, 8.3]}
  - {sprite: jetty, at: [15.9, 16.5, 2]}
  - {sprite: boat, at: [17.6, 17.6, 1.4]}
  - {sprite: bed, at: [7.3, 9, 6]}
  - {sprite: bed, at: [11.9, 9, 6]}
  - {prefab: corner, at: [7, 6, 2]}
  - {prefab: corner, at: [13, 6, 2]}
  - {prefab: corner, at: [7, 11, 2]}
  - {prefab: corner, at: [13, 11, 2]}
  - {sprite: keeper, at: [8.9, 8.6], clip: stand}
  - {sprite: gardener, at: [10.9, 12.9], clip: stand, direction: +y}
  - {sprite: sheep, at: [14.6, 13.4]}
  - {sprite: sheep, at: [15.7, 12.6], flip_x: true}
  - {sprite: sheep, at: [17.5, 3.6], flip_x: true}
  - {sprite: rambler, at: [13.4, 16.5], prefab: carried_lantern,
     path: {points: [[10.5, 16.5], [10.5, 17.5], [5.5, 17.5]], speed: 0.012, mode: ping_pong}}

  # A flame is unlit art and a lamp. Light from indoors gets out only by the door and the open windows.
  - {sprite: fire, at: [7.55, 7.8], lamp: {at: [0.2, 0, 0.8], radius: 6, colour: "#ff6818", intensity: 2, flicker: 0.5}}
  - {sprite: lantern, at: [10.7, 9.3, 4.8], lamp: {at: [0, 0, 0], radius: 9, colour: "#ff8c20", intensity: 1.9}}
  - {sprite: lantern, at: [9.7, 11.45, 5.3], lamp: {at: [0, 0, 0], radius: 3, colour: "#ff9c28", intensity: 1.1}}
  - {prefab: torch, at: [11.2, 15.35]}
  - {prefab: torch, at: [6.6, 15.9]}
  - {prefab: torch, at: [17.68, 16.08, 2]}

lights:
  - {name: upstairs, at: [10, 8.5, 8.4], radius: 6, colour: "#ffb050", intensity: 1.5, flicker: 0.1}

prefabs:
  corner: [{sprite: post}, {sprite: upper_post, at: [0, 0, 4]}]
  torch:
    - {sprite: torch}
    - {sprite: flame, at: [0, 0, 2], lamp: {at: [0, 0, 0.4], radius: 4.5, colour: "#ff8414", intensity: 1.25, flicker: 0.3}}
    - {sprite: glow, at: [0, 0, 2.3], blend: additive}
  carried_lantern:
    - {sprite: lantern, at: [0.25, 0.05, 0.8], lamp: {at: [0, 0, 0.3], radius: 3.5, colour: "#ffa028", intensity: 1}}

particles: {warm_up: 300}
emitters:
  - {sprite: puff, at: [7.75, 8.45, 13.5], rate: 0.07, life: [150, 220], fade_ticks: 150, size: [0.5, 1.1],
     velocity: [[0.001, -0.003, 0.018], [0.005, -0.001, 0.028]], tint: "#ffffffd0"}
  - {name: fireflies, sprite: firefly, at: [12, 12], lift: 0.8, spread: 8, rate: 0.25, life: [120, 260], fade_ticks: 90,
     velocity: [[-0.003, -0.003, 0], [0.003, 0.003, 0.006]], tint: "#d8ff70", blend: additive}

x-textures:
  - &stone   {top: art/cobbles.png, side: [art/stone_lit.png, art/stone_dim.png]}
  - &plaster {top: ../island/art/planks.png, side: [art/plaster_lit.png, art/plaster_dim.png]}
  - &wood    {top: ../island/art/planks.png, side: [art/wood_lit.png, art/wood_dim.png]}
  - &earth   [art/earth_lit.png, art/earth_dim.png]
  - &glass   {top: art/panes.png, side: art/panes.png, unlit: true}
  - &flower  {image: ../island/art/flowers.png, grid: [64, 32]}
  - &flames  {image: art/flames.png, grid: [16, 24], pivot: [8, 20], ticks: 7, unlit: true}
  # The height map places a tree's pixels, and the boxes cast its shadow.
  - &tree    {image: art/trees.png, grid: [80, 112], pivot: [40, 96], turns: [same, same, same],
              height_map: {file: art/tree_heights.png, range: [0, 8]}}
  - &crown
    - [[0.45, 0.45, 0], [0.55, 0.55, 2]]
    - [[0.25, 0.25, 1.9], [0.75, 0.75, 4.1]]
    - [[0.05, 0.3, 2.2], [0.95, 0.7, 3.4]]
    - [[0.3, 0.05, 2.2], [0.7, 0.95, 3.4]]
    - [[0.14, 0.14, 2.1], [0.86, 0.86, 3.7]]
    - [[0.36, 0.36, 4], [0.64, 0.64, 4.5]]
  - &cone
    - [[0.46, 0.46, 0], [0.54, 0.54, 5.2]]
    - [[0.2, 0.2, 0.9], [0.8, 0.8, 1.4]]
    - [[0.26, 0.26, 1.4], [0.74, 0.74, 2.3]]
    - [[0.32, 0.32, 2.3], [0.68, 0.68, 3.2]]
    - [[0.39, 0.39, 3.2], [0.61, 0.61, 4.2]]
  - &shrub   {image: ../island/art/shrubs.png, grid: [48, 48], pivot: [24, 36]}
  - &person  {grid: [24, 40], pivot: [12, 34], directions: 4, ticks: 8, clips: {stand: {frames: 0, directions: 4}}}

# A box is two opposite corners: x and y in tiles, and z in steps.
tiles:
  t: {top: art/turf.png, side: *earth}
  g: {top: art/cobbles.png, side: *earth}
  s: {top: art/flags.png, side: *earth}
  f: *wood
  r: {<<: *plaster, top: art/shingles.png}
  w: {top: ../island/art/river.png, grid: [32, 32], ticks: 12}

  x:  {<<: *stone, boxes: [&x [[0, -0.125, 0], [1, 0.125, 4]]]}
  y:  {<<: *stone, boxes: [&y [[-0.125, 0, 0], [0.125, 1, 4]]]}
  xy: {<<: *stone, boxes: [*x, *y]}
  xo: {<<: *stone, boxes: [[[0, -0.125, 0], [1, 0.125, 1]], [[0, -0.125, 3], [1, 0.125, 4]],
                           [[0.44, -0.06, 1], [0.56, 0.06, 3]]]}
  yo: {<<: *stone, boxes: [[[-0.125, 0, 0], [0.125, 1, 1]], [[-0.125, 0, 3], [0.125, 1, 4]],
                           [[-0.06, 0.44, 1], [0.06, 0.56, 3]]]}
  xd: {<<: *wood, boxes: [[[0, -0.125, 0], [0.125, 0.125, 3]], [[0.875, -0.125, 0], [1, 0.125, 3]],
                          [[0, -0.125, 3], [1, 0.125, 4]]]}
  X:  {<<: *plaster, boxes: [&X [[0, -0.125, 0], [1, 0.125, 3]]]}
  Y:  {<<: *plaster, boxes: [&Y [[-0.125, 0, 0], [0.125, 1, 3]]]}
  XY: {<<: *plaster, boxes: [*X, *Y]}
  XO: {<<: *plaster, boxes: [[[0, -0.125, 0], [1, 0.125, 1]], [[0, -0.125, 2.25], [1, 0.125, 3]]]}
  YO: {<<: *plaster, boxes: [[[-0.125, 0, 0], [0.125, 1, 1]], [[-0.125, 0, 2.25], [0.125, 1, 3]]]}
  GX: {<<: *glass, boxes: [[[0, -0.06, 1], [1, 0.06, 2.25]]]}
  GY: {<<: *glass, boxes: [[[-0.06, 0, 1], [0.06, 1, 2.25]]]}

  fx: {<<: *wood, boxes: [[[0, -0.0625, 0], [0.125, 0.0625, 1.25]], [[0.875, -0.0625, 0], [1, 0.0625, 1.25]],
                          [[0, -0.03, 0.75], [1, 0.03, 1]], [[0, -0.03, 0.25], [1, 0.03, 0.5]]]}
  fy: {<<: *wood, boxes: [[[-0.0625, 0, 0], [0.0625, 0.125, 1.25]], [[-0.0625, 0.875, 0], [0.0625, 1, 1.25]],
                          [[-0.03, 0, 0.75], [0.03, 1, 1]], [[-0.03, 0, 0.25], [0.03, 1, 0.5]]]}

  O: {<<: *tree, frame: 0, boxes: *crown}
  A: {<<: *tree, frame: 1, boxes: *crown}
  C: {<<: *tree, frame: 2, boxes: *crown}
  P: {<<: *tree, frame: 3, boxes: *cone}
  B: {<<: *shrub, frame: 0}
  R: {<<: *shrub, frame: 2}

  rd: {image: ../island/art/road.png, grid: [64, 32], join: edges}
  f1: {<<: *flower, frame: 0}
  f2: {<<: *flower, frame: 1}
  f3: {<<: *flower, frame: 2}
  f4: {<<: *flower, frame: 3}
  t1: {image: ../island/art/long_grass.png, grid: [64, 32], frame: 0}
  t2: {image: ../island/art/long_grass.png, grid: [64, 32], frame: 1}
  v1: {image: ../island/art/vegetables.png, grid: [64, 32], frame: 0}
  v2: {image: ../island/art/vegetables.png, grid: [64, 32], frame: 1}

sprites:
  hero:     {<<: *person, image: ../island/art/scout.png}
  keeper:   {<<: *person, image: ../island/art/keeper.png}
  gardener: {<<: *person, image: ../island/art/gardener.png}
  rambler:  {<<: *person, image: ../island/art/rambler.png}
  sheep:    {image: ../island/art/sheep.png, pivot: [16, 21]}
  puff:     {image: ../island/art/puff.png, pivot: [8, 8]}
  cargo:    {image: ../island/art/cargo.png, pivot: [24, 28]}
  boat:     {image: ../island/art/boats.png, rect: [96, 0, 96, 112], pivot: [48, 88]}

  torch:   {image: art/torch.png, pivot: [8, 38]}
  flame:   {<<: *flames, frames: 0-3}
  fire:    {<<: *flames, frames: 4-7}
  lantern: {image: art/lantern.png, pivot: [5, 8], unlit: true}
  glow:    {image: art/glow.png, pivot: [18, 18]}
  firefly: {image: art/firefly.png, pivot: [2, 2]}

  post:    {<<: *wood, boxes: [[[-0.16, -0.16, 0], [0.16, 0.16, 4]]]}
  upper_post: {<<: *wood, boxes: [[[-0.16, -0.16, 0], [0.16, 0.16, 3]]]}
  chimney: {<<: *stone, boxes: [[[0, 0, 1], [0.5, 0.5, 4.5]]]}
  sign:    {<<: *wood, side: art/signboard.png, boxes: [[[0, 0.125, 0], [1, 0.19, 1]]]}
  planter: {top: art/blooms.png, side: art/blooms.png, boxes: [[[0, 0.125, 0.6], [0.84, 0.28, 1]]]}
  hearth:  {<<: *stone, boxes: [[[0, 0, 0], [0.6, 0.2, 1.5]], [[0, 1, 0], [0.6, 1.2, 1.5]], [[0, 0, 1.5], [0.6, 1.2, 2]],
                                [[0, 0.25, 2], [0.4, 0.95, 4]]]}
  eaves:   {<<: *wood, top: art/shingles.png,
            boxes: [[[-0.25, -0.3, 0], [6.25, 0.1, 0.2]], [[-0.25, 4.9, 0], [6.25, 5.3, 0.2]]]}
  jetty:   {<<: *wood, boxes: [[[0, -0.45, -0.2], [1.9, 0.45, 0.05]], [[1.7, -0.5, -1.5], [1.85, -0.35, 0.4]],
                               [[1.7, 0.35, -1.5], [1.85, 0.5, 0.4]]]}
  table:   {<<: *wood, boxes: [[[-0.1, -0.1, 0], [0.1, 0.1, 0.75]], [[-0.45, -0.35, 0.75], [0.45, 0.35, 1]]]}
  bed:     {<<: *wood, top: art/blanket.png, boxes: [[[0, 0, 0], [0.75, 1.5, 0.75]]]}
  stairs:
    <<: *wood
    boxes:
      - [[0, 0.125, 0], [0.375, 1, 4]]
      - [[0, 0.125, 0], [0.75, 1, 3.5]]
      - [[0, 0.125, 0], [1.125, 1, 3]]
      - [[0, 0.125, 0], [1.5, 1, 2.5]]
      - [[0, 0.125, 0], [1.875, 1, 2]]
      - [[0, 0.125, 0], [2.25, 1, 1.5]]
      - [[0, 0.125, 0], [2.625, 1, 1]]
      - [[0, 0.125, 0], [3, 1, 0.5]]
