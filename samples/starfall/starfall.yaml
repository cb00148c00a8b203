# yaml-language-server: $schema=../../docs/scene.schema.json
# Starfall's level. The rules read the tilemaps by name, the objects by `type`, and the tiles' `properties`.
projection: {tile: [64, 32], step: 16}
background: "#16466b"
light: {ambient: "#ffffff"}  # Full day, in which no lamp shows. nightfall.cpp has the later hours.
camera: {zoom: 2, zoom_range: [1, 4], smoothing: 0.92}
properties: {size: 26}

parallax:
  - {name: sky, image: ../island/art/sky.png, layer: background, repeat: true, factor: 0.6, center: [11.2, 11.2],
     offset: [-12, 8], scroll: [-0.00006, 0]}

tilemaps:
  # What can be walked on. A cell may have ground and a deck, whose underside is at its `base`.
  - {name: ground, cells: {file: grids/ground.csv}, heights: {file: grids/heights.csv}}
  - {name: bridge, origin: [15, 10], heights: 3, base: 2, cells: [deck, deck, deck, deck]}
  # The jetty stands clear of the ground, so that shadows and foam pass beneath it.
  - {name: jetty,  origin: [21, 17], heights: 1, base: 1, cells: [pier pier pier pier]}

  # These follow the ground, and their joining tiles fit themselves to it.
  - {name: paths,   kind: overlay, cells: {file: grids/paths.csv}}
  - {name: shadows, kind: overlay, cells: {file: grids/shadows.csv}}

  - {name: uprights, kind: upright, cells: {file: grids/uprights.csv}}
  - {name: stairs,   kind: upright, cells: {file: grids/stairs.csv}}

x-star: &star {type: star, sprite: star, lamp: {radius: 3, colour: "#ffc050", flicker: 0.2}}

objects:
  - {name: hero, at: [22.5, 17.5, 1], properties: {earth: 0}}
  - {name: door, at: [18.5, 6.5]}

  # A star is taken by standing in its cell, at its height. Saves know it by its name.
  - {name: star1, <<: *star, at: [17.5, 22.5, 2], properties: {hint: Raise the ground under your feet}}
  - {name: star2, <<: *star, at: [13.5, 19.5, 0], properties: {hint: Dig it out}}
  - {name: star3, <<: *star, at: [5.5, 16.5, 3],  properties: {hint: It rolled round the cottage}}
  - {name: star4, <<: *star, at: [15.5, 12.5, 3], properties: {hint: Over the bridge}}
  - {name: star5, <<: *star, at: [12.5, 10.5, 0], properties: {hint: Go under the bridge}}
  - {name: star6, <<: *star, at: [10.5, 8.5, 6],  properties: {hint: Dig a step into the cliff}}
  - {name: star7, <<: *star, at: [23.5, 11.5, 0], properties: {hint: Raise a path out of the sea}}

  # A building blocks the cells under its footprint, and an obstacle the one that it stands in.
  - {sprite: cottage, at: [8, 16], lamp: {at: [0.3, 1.3, 1.5], radius: 4, colour: "#ffa030", intensity: 1.2}}
  - {sprite: tent,    at: [19, 18.5]}
  - {name: unlit, sprite: dark_lighthouse, at: [18.5, 5.5]}
  - {name: lit,   prefab: beacon,          at: [18.5, 5.5], visible: false}
  - {type: obstacle, sprite: campfire, at: [18.5, 20.5],
     lamp: {radius: 5.5, colour: "#ff8420", intensity: 1.7, flicker: 0.35}}
  - {type: obstacle, sprite: cargo,    at: [20.5, 16.6]}
  - {type: obstacle, sprite: keeper,   at: [17.5, 5.5], clip: stand, direction: +y}
  - {type: obstacle, sprite: gardener, at: [9.5, 15.5], clip: stand}
  - {type: obstacle, sprite: sheep,    at: [8.5, 8.5], flip_x: true}
  - {type: obstacle, sprite: sheep,    at: [14.5, 6.5]}
  - {type: obstacle, sprite: boat,     at: [25.5, 16.5, 0], frame: 0}

  - {sprite: mist,     at: [10.25, 11.25, 0]}
  - {prefab: railings, at: [15.06, 10.5, 3]}
  - {prefab: railings, at: [15.94, 10.5, 3]}
  - {sprite: gull,     at: [17, 1, 10], path: {points: [[20, 2], [21, 6], [17, 5]]}}
  - {sprite: gull,     at: [22, 20, 7], path: {points: [[24, 24], [20, 26], [19, 23]]}, phase: 40}
  - {sprite: sea_bed,  at: [0, 0, 0], layer: midground}

prefabs:
  railings:
    - {sprite: railing, at: [0, 0]}
    - {sprite: railing, at: [0, 1]}
    - {sprite: railing, at: [0, 2]}
    - {sprite: railing, at: [0, 3]}
  beacon:
    - {sprite: lighthouse, lamp: {at: [0, 0, 7.75], radius: 16, colour: "#ffb850", intensity: 1.5}}
    - {at: [0.1, 1.2], lamp: {at: [0, 0, 3], radius: 4, colour: "#ffa030", intensity: 1.2}}  # For the tower's own wall.
    - {sprite: beam, at: [0, 0, 7.75], layer: 1, blend: additive}

particles: {warm_up: 300}
emitters:
  - {name: chimney, sprite: puff, at: [7.6, 16.15], lift: 5.5, rate: 0.07, life: [150, 220], fade_ticks: 150,
     velocity: [[0.001, -0.003, 0.018], [0.005, -0.001, 0.028]], size: [0.5, 1.1], tint: "#ffffffd0"}
  - {name: smoke, sprite: puff, at: [18.5, 20.5], lift: 1.8, rate: 0.08, life: [130, 190], fade_ticks: 120,
     velocity: [[0.001, -0.003, 0.022], [0.004, -0.001, 0.034]], size: [0.5, 1], tint: "#b8b4c4c0"}
  # The game moves these to where something happens, and has them burst.
  - {name: dirt, sprite: clod, at: [0, 0, 0], spread: 0.35, life: [12, 24], fade_ticks: 8, size: [0.7, 1.3],
     velocity: [[-0.02, -0.02, 0.02], [0.02, 0.02, 0.08]]}
  - {name: glitter, sprite: glint, at: [0, 0, 0], life: [25, 55], fade_ticks: 20, tint: "#ffe083",
     velocity: [[-0.022, -0.022, -0.01], [0.022, 0.022, 0.07]]}
  - {name: firework, sprite: glint, at: [0, 0, 0], life: [40, 75], fade_ticks: 35, layer: 1,
     velocity: [[-0.018, -0.018, -0.05], [0.018, 0.018, 0.05]]}

x-sheets:
  - &person {grid: [24, 40], pivot: [12, 34], directions: 4, ticks: 6, clips: {stand: {frames: 0, directions: 4}}}
  - &sand   {image: art/beach.png, grid: [64, 32], properties: {sand: true}}
  - &turf   {image: art/turf.png, grid: [72, 72], pivot: [36, 24], join: edges, joins: "*", same_height: or_higher}
  - &cliff1 [../island/art/cliff_lit1.png, ../island/art/cliff_dim1.png]
  - &cliff2 [../island/art/cliff_lit2.png, ../island/art/cliff_dim2.png]
  - &cliff3 [../island/art/cliff_lit3.png, ../island/art/cliff_dim3.png]
  - &cliff4 [../island/art/cliff_lit4.png, ../island/art/cliff_dim4.png]
  - &tree   {image: ../island/art/trees.png, grid: [80, 112], pivot: [40, 96]}
  - &shrub  {image: ../island/art/shrubs.png, grid: [48, 48], pivot: [24, 36]}
  - &stairs {image: ../island/art/stairs.png, grid: [64, 72], pivot: [32, 54]}
  - &flower {image: ../island/art/flowers.png, grid: [64, 32]}

sprites:
  hero:     {<<: *person, image: ../island/art/rambler.png}
  keeper:   {<<: *person, image: ../island/art/keeper.png}
  gardener: {<<: *person, image: ../island/art/gardener.png}

  cottage:         {image: ../island/art/cottage.png, pivot: [68, 100], footprint: [1.6, 1.6],
                    unlit: art/cottage_unlit.png}
  tent:            {image: ../island/art/tent.png, pivot: [42, 48], footprint: [1, 1]}
  lighthouse:      {image: ../island/art/lighthouse.png, pivot: [36, 164], footprint: [0.9, 0.9],
                    unlit: art/lighthouse_unlit.png}
  dark_lighthouse: {image: art/dark_lighthouse.png, pivot: [36, 164], footprint: [0.9, 0.9]}

  campfire: {image: ../island/art/campfire.png, grid: [64, 64], pivot: [32, 46], ticks: 7,
             unlit: art/campfire_unlit.png}
  boat:     {image: ../island/art/boats.png, grid: [96, 112], pivot: [48, 88]}
  cargo:    {image: ../island/art/cargo.png, pivot: [24, 28]}
  railing:  {image: ../island/art/railing.png, pivot: [24, 32]}
  sheep:    {image: ../island/art/sheep.png, pivot: [16, 21]}
  mist:     {image: ../island/art/mist.png, grid: [96, 72], pivot: [48, 44], ticks: 9}
  gull:     {image: ../island/art/gull.png, grid: [20, 10], frames: [0-3, 0-3], ticks: [70, 6, 6, 6, 6, 6, 6, 6]}
  puff:     {image: ../island/art/puff.png, pivot: [8, 8]}
  sea_bed:  {image: art/sea_bed.png, pivot: [636, -44]}
  star:     {image: art/star.png, grid: [40, 40], pivot: [20, 36], ticks: 7, unlit: true}
  beam:     {image: art/beam.png, grid: [320, 96], pivot: [160, 48], ticks: 5}
  glint:    {image: art/glint.png, pivot: [3, 3], unlit: true}
  clod:     {image: art/clod.png, pivot: [3, 3]}
  markers:  {image: art/markers.png, grid: [32, 32], pivot: [16, 16], unlit: true}
  bar:      {image: art/bar.png, pivot: [0, 0]}
  icons:    {image: art/icons.png, grid: [18, 18], pivot: [9, 9], unlit: true}

fonts:
  capitals: {file: art/font.fnt}

tiles:
  s1: {<<: *sand, frame: 0, side: *cliff1}
  s2: {<<: *sand, frame: 1, side: *cliff2}
  # Turf has a rim or a lip on each side where the next cell is lower. Each tile takes one row of the sheet.
  g1: {<<: *turf, rect: [0, 0, 1152, 72], side: *cliff1}
  g2: {<<: *turf, rect: [0, 72, 1152, 72], side: *cliff2}
  g3: {<<: *turf, rect: [0, 144, 1152, 72], side: *cliff3}
  g4: {<<: *turf, rect: [0, 216, 1152, 72], side: *cliff4}
  h1: {<<: *turf, rect: [0, 288, 1152, 72], side: *cliff1}
  h2: {<<: *turf, rect: [0, 360, 1152, 72], side: *cliff2}
  h3: {<<: *turf, rect: [0, 432, 1152, 72], side: *cliff3}
  h4: {<<: *turf, rect: [0, 504, 1152, 72], side: *cliff4}
  soil: {image: art/soil.png, side: *cliff1}
  dune: {image: art/soil.png, side: *cliff2, properties: {sand: true}}
  rv: {top: ../island/art/river.png, grid: [32, 32], side: {image: ../island/art/waterfall.png, grid: [32, 16]},
       ticks: 7, properties: {water: true}}
  # The sea joins all but sand, so a beach forms at each corner that touches any. Half of the open sea has ripples.
  "~": {image: art/sea.png, grid: [64, 32], frames: 0-3, ticks: 24, join: corners,
        joins: [., g1, g2, g3, g4, h1, h2, h3, h4, soil, rv], variants: {15: {15: 3, 16: 1, 17: 1, 18: 1}}}

  # A deck is entered only along the axis on which it `runs`.
  deck: {top: ../island/art/planks.png, side: ../island/art/arches.png, properties: {runs: y}}
  pier: {image: ../island/art/jetty.png, pivot: [32, 18], properties: {runs: x}}

  # Stairs go up one step, against y or x. The hero walks on their boxes.
  UY: {<<: *stairs, frame: 1, boxes: [
         [[0.14, 0, 0], [0.86, 0.95, 0.33]], [[0.14, 0, 0], [0.86, 0.63, 0.67]], [[0.14, 0, 0], [0.86, 0.32, 1]]]}
  UX: {<<: *stairs, frame: 2, boxes: [
         [[0, 0.14, 0], [0.95, 0.86, 0.33]], [[0, 0.14, 0], [0.63, 0.86, 0.67]], [[0, 0.14, 0], [0.32, 0.86, 1]]]}

  # Trees, bushes and rocks.
  O1: {<<: *tree, frame: 0}
  O2: {<<: *tree, frame: 1}
  AM: {<<: *tree, frame: 2}
  CH: {<<: *tree, frame: 3}
  P1: {<<: *tree, frame: 4}
  P2: {<<: *tree, frame: 5}
  L1: {<<: *tree, frame: 6}
  L2: {<<: *tree, frame: 7}
  B1: {<<: *shrub, frame: 0}
  B2: {<<: *shrub, frame: 1}
  R1: {<<: *shrub, frame: 2}
  R2: {<<: *shrub, frame: 3}

  # The path, which runs up to the shadow under the bridge. Then flowers, tufts, vegetables and lilies.
  rd:  {image: ../island/art/road.png, grid: [64, 32], join: edges, joins: gl}
  gl:  {image: ../island/art/bridge_shadow.png}
  f1:  {<<: *flower, frame: 0}
  f2:  {<<: *flower, frame: 1}
  f3:  {<<: *flower, frame: 2}
  f4:  {<<: *flower, frame: 3}
  t1:  {image: ../island/art/long_grass.png, grid: [64, 32], frame: 0}
  t2:  {image: ../island/art/long_grass.png, grid: [64, 32], frame: 1}
  v1:  {image: ../island/art/vegetables.png, grid: [64, 32], frame: 0}
  v2:  {image: ../island/art/vegetables.png, grid: [64, 32], frame: 1}
  ly:  {image: ../island/art/lilies.png}

  # Under higher ground lies a shadow, or in open water a wash of foam. The river's brink hangs over lower ground.
  sh: {image: art/shade.png, grid: [64, 32], join: edges, joins: ["*", .], same_height: or_lower}
  w:  {image: art/wash.png, grid: [64, 32], frames: 0-3, ticks: 24, join: edges, joins: ["*", .], same_height: or_lower}
  br: {image: art/brink.png, grid: [72, 72], pivot: [36, 24], frames: 0-3, ticks: 7, join: edges, joins: ["*", .],
       same_height: or_higher}
  sp: {image: ../island/art/spray.png, grid: [64, 32], ticks: 7}
