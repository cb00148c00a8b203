# yaml-language-server: $schema=../../docs/scene.schema.json
# An inn among hills. But for the people and the plants, the baker draws it all from flat textures, for all four turns.
background: "#8fc3dc"
camera: {center: [10, 10], zoom_range: [1, 4], smoothing: 0.9}

tilemaps:
  - {name: ground, cells: {file: grids/ground.csv}, corner_heights: {file: art/hills.png, range: [0, 8]}, base: -1}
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
  - name: roof
    origin: [7, 6]
    base: 9
    cells: [r r r r r r, r r r r r r, r r r r r r, r r r r r r, r r r r r r]
    corner_heights: |
      9  9  9  9  9  9  9
      10 10 10 10 10 10 10
      11 11 11 11 11 11 11
      11 11 11 11 11 11 11
      10 10 10 10 10 10 10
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
  - {sprite: chimney, at: [7.5, 8.2, 9]}
  - {sprite: table, at: [8.5, 9.5]}
  - {sprite: table, at: [11.6, 8.5]}
  - {sprite: table, at: [8.4, 12.6]}
  - {sprite: bed, at: [7.3, 9, 6]}
  - {sprite: bed, at: [11.9, 9, 6]}
  - {prefab: corner, at: [7, 6, 2]}
  - {prefab: corner, at: [13, 6, 2]}
  - {prefab: corner, at: [7, 11, 2]}
  - {prefab: corner, at: [13, 11, 2]}
  - {sprite: keeper, at: [8, 7.6], clip: stand}
  - {sprite: gardener, at: [11.6, 13.4], clip: stand, direction: +y}
  - {sprite: sheep, at: [3.5, 15.5]}
  - {sprite: sheep, at: [17.5, 3.6], flip_x: true}
  - {sprite: rambler, at: [5.5, 21.5], path: {points: [[5.5, 17.5], [9.5, 17.5]], speed: 0.012, mode: ping_pong}}

prefabs:
  corner: [{sprite: post}, {sprite: upper_post, at: [0, 0, 4]}]

particles: {warm_up: 300}
emitters:
  - {sprite: puff, at: [7.75, 8.45, 12.5], rate: 0.07, life: [150, 220], fade_ticks: 150, size: [0.5, 1.1],
     velocity: [[0.001, -0.003, 0.018], [0.005, -0.001, 0.028]], tint: "#ffffffd0"}

x-textures:
  - &stone   {top: art/gravel.png, side: [art/stone_lit.png, art/stone_dim.png]}
  - &plaster {top: ../island/art/planks.png, side: [art/plaster_lit.png, art/plaster_dim.png]}
  - &wood    {top: ../island/art/planks.png, side: [art/wood_lit.png, art/wood_dim.png]}
  - &earth   [art/earth_lit.png, art/earth_dim.png]
  - &tree    {image: ../island/art/trees.png, grid: [80, 112], pivot: [40, 96]}
  - &shrub   {image: ../island/art/shrubs.png, grid: [48, 48], pivot: [24, 36]}
  - &person  {grid: [24, 40], pivot: [12, 34], directions: 4, ticks: 8, clips: {stand: {frames: 0, directions: 4}}}

# A box is two opposite corners: x and y in tiles, and z in steps.
tiles:
  t: {top: art/turf.png, side: *earth}
  g: {top: art/gravel.png, side: *earth}
  s: {top: art/flags.png, side: *earth}
  f: *wood
  r: {<<: *plaster, top: art/shingles.png}
  w: {top: ../island/art/river.png, grid: [32, 32], ticks: 12}

  x:  {<<: *stone, boxes: [&x [[0, -0.125, 0], [1, 0.125, 4]]]}
  y:  {<<: *stone, boxes: [&y [[-0.125, 0, 0], [0.125, 1, 4]]]}
  xy: {<<: *stone, boxes: [*x, *y]}
  xo: {<<: *stone, boxes: [[[0, -0.125, 0], [1, 0.125, 1.5]], [[0, -0.125, 3], [1, 0.125, 4]]]}
  yo: {<<: *stone, boxes: [[[-0.125, 0, 0], [0.125, 1, 1.5]], [[-0.125, 0, 3], [0.125, 1, 4]]]}
  xd: {<<: *wood, boxes: [[[0, -0.125, 0], [0.125, 0.125, 3]], [[0.875, -0.125, 0], [1, 0.125, 3]],
                          [[0, -0.125, 3], [1, 0.125, 4]]]}
  X:  {<<: *plaster, boxes: [&X [[0, -0.125, 0], [1, 0.125, 3]]]}
  Y:  {<<: *plaster, boxes: [&Y [[-0.125, 0, 0], [0.125, 1, 3]]]}
  XY: {<<: *plaster, boxes: [*X, *Y]}
  XO: {<<: *plaster, boxes: [[[0, -0.125, 0], [1, 0.125, 1]], [[0, -0.125, 2.25], [1, 0.125, 3]]]}
  YO: {<<: *plaster, boxes: [[[-0.125, 0, 0], [0.125, 1, 1]], [[-0.125, 0, 2.25], [0.125, 1, 3]]]}

  fx: {<<: *wood, boxes: [[[0, -0.0625, 0], [0.125, 0.0625, 1.25]], [[0.875, -0.0625, 0], [1, 0.0625, 1.25]],
                          [[0, -0.03, 0.75], [1, 0.03, 1]], [[0, -0.03, 0.25], [1, 0.03, 0.5]]]}
  fy: {<<: *wood, boxes: [[[-0.0625, 0, 0], [0.0625, 0.125, 1.25]], [[-0.0625, 0.875, 0], [0.0625, 1, 1.25]],
                          [[-0.03, 0, 0.75], [0.03, 1, 1]], [[-0.03, 0, 0.25], [0.03, 1, 0.5]]]}

  O: {<<: *tree, frame: 0}
  A: {<<: *tree, frame: 2}
  P: {<<: *tree, frame: 4}
  B: {<<: *shrub, frame: 0}
  R: {<<: *shrub, frame: 2}

sprites:
  hero:     {<<: *person, image: ../island/art/scout.png}
  keeper:   {<<: *person, image: ../island/art/keeper.png}
  gardener: {<<: *person, image: ../island/art/gardener.png}
  rambler:  {<<: *person, image: ../island/art/rambler.png}
  sheep:    {image: ../island/art/sheep.png, pivot: [16, 21]}
  puff:     {image: ../island/art/puff.png, pivot: [8, 8]}

  post:    {<<: *wood, boxes: [[[-0.16, -0.16, 0], [0.16, 0.16, 4]]]}
  upper_post: {<<: *wood, boxes: [[[-0.16, -0.16, 0], [0.16, 0.16, 3]]]}
  chimney: {<<: *stone, boxes: [[[0, 0, 1], [0.5, 0.5, 3.5]]]}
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
