# yaml-language-server: $schema=../../docs/scene.schema.json
# An island. On screen +x runs down to the right and +y down to the left; heights are in steps.
projection: {tile: [64, 32], step: 16}
background: "#16466b"

# Time is in ticks, 60 a second. A layer's `factor` is 0 to stay with the ground, and 1 to stay on screen.
parallax:
  # The open sea reflects the sky, which is far off and so moves little.
  - {name: sky, image: art/sky.png, layer: background, repeat: true, factor: 0.6, center: [11.2, 11.2],
     offset: [-12, 8], scroll: [-0.00006, 0]}
  # Clouds overhead are nearer than the ground, and pass faster.
  - {name: clouds, image: art/clouds.png, layer: foreground, repeat: true, factor: -0.35, center: [11.2, 11.2],
     offset: [-12, 8], scroll: [-0.00012, 0]}

tilemaps:
  # Ground is solid: it has walls, and hides whatever is behind it.
  - {name: ground, cells: {file: grids/ground.csv}, heights: {file: grids/heights.csv}}

  # A second ground tilemap makes a bridge. Its walls stop at `base`, so a boat can pass beneath.
  - name: bridge
    origin: [15, 10]
    heights: 3
    base: 2
    cells: |
      deck
      deck
      deck
      deck

  - name: jetty
    origin: [21, 17]
    heights: 1
    cells: |
      pier pier pier pier

  # Overlays lie flat and hide nothing. Without `heights`, they follow the ground.
  # The generator derives the grids in art/trim from the ground.
  - {name: ripples, kind: overlay, cells: {file: art/trim/ripples.csv}, heights: 0}
  - {name: shore,   kind: overlay, cells: {file: art/trim/shore.csv}, heights: 0}
  - {name: rims,    kind: overlay, cells: {file: art/trim/rims.csv}}
  - {name: paths,   kind: overlay, cells: {file: grids/paths.csv}}
  - {name: shadows, kind: overlay, cells: {file: art/trim/shadows.csv}, heights: {file: grids/heights.csv}}
  - {name: lips,    kind: overlay, cells: {file: art/trim/lips.csv}}
  - name: bridge_shadow
    kind: overlay
    origin: [15, 10]
    heights: 0
    cells: |
      gloom
      gloom
      gloom
      gloom

  # Upright tiles stand on the ground, and sort with the objects.
  - {name: uprights, kind: upright, cells: {file: grids/uprights.csv}}

  # Water tints whatever is below its surface.
  - name: shallows
    kind: water
    origin: [15, 24]
    heights: 0
    cells: |
      sea sea sea

objects:
  # Game data needs no sprite.
  - {name: start, type: spawn, at: [22.5, 17.5, 1], properties: {player: 1}}

  # `at: [x, y]` stands on the ground; `at: [x, y, z]` is exact. A path's speed is in cells a tick.
  - name: rambler   # over the bridge
    sprite: rambler
    at: [15.5, 12.4, 3]
    path: {points: [[15.5, 16.5], [12, 16.5], [15.5, 16.5], [15.5, 8.5], [16.6, 8.5], [15.5, 8.5]], speed: 0.016}
  - name: sailor    # under it
    sprite: sailor
    at: [16.4, 10.7]
    path: {points: [[13.4, 10.7]], speed: 0.01, mode: ping_pong}
  - name: scout     # behind a cliff
    sprite: scout
    at: [12.6, 12.8, 0]
    path: {points: [[13.6, 12.8], [13.6, 13.5]], speed: 0.008, mode: ping_pong}
  - name: dancer    # along the beach
    sprite: dancer
    at: [17.6, 21.6]
    path: {points: [[13.7, 21.6], [13.7, 23.3], [10.6, 23.3]], speed: 0.014, mode: ping_pong}
  - name: wader     # below the water's surface
    sprite: wader
    prefab: wake
    at: [16.8, 24.3, -0.6]
    path: {points: [[17.3, 24.3], [15.4, 24.3]], speed: 0.007}
  - {name: keeper,   sprite: keeper,   at: [18.4, 6.8], clip: stand, direction: +y}
  - {name: shepherd, sprite: shepherd, at: [16.75, 5.4], clip: stand, direction: +y}
  - {name: gardener, sprite: gardener, at: [9.6, 16.2], clip: stand}
  - {name: fisher,   sprite: fisher,   at: [24.4, 17.5, 1], clip: stand}

  - {name: lighthouse, sprite: lighthouse, at: [18.8, 5.2]}
  - {name: cottage,    sprite: cottage,    at: [7.9, 16]}
  - {name: campfire,   sprite: campfire,   at: [18.8, 20.5]}
  - {name: sailboat,   sprite: boat,       at: [25, 15.2, 0], frame: 0, material: rocking}
  - {name: rowboat,    sprite: boat,       at: [15.5, 12, 0], frame: 1}
  - {sprite: tent,  at: [19.1, 18.3]}
  - {sprite: cargo, at: [20.4, 16.8]}
  - {sprite: mist,  at: [10.25, 11.25, 0]}
  - {sprite: sheep, at: [9.4, 7.8]}
  - {sprite: sheep, at: [10.4, 9.1], flip_x: true}
  - {sprite: sheep, at: [15.4, 6.3]}
  - {prefab: railings, at: [15.06, 10.5, 3]}
  - {prefab: railings, at: [15.94, 10.5, 3]}
  - {sprite: gull, at: [17, 1, 10], path: {points: [[20, 2], [21, 6], [17, 5]]}}
  - {sprite: gull, at: [22, 5, 11], path: {points: [[24, 9], [21, 11], [19, 7]]}, phase: 40}
  - {sprite: gull, at: [14, 28.5, 2], path: {points: [[18, 28], [20, 26], [15, 26]]}, phase: 75}

  # The sea bed is one picture, between the sky and the ground.
  - {name: sea_bed, sprite: sea_bed, at: [0, 0, 0], layer: midground}

# A prefab's members are placed relative to the object that uses it, and move with it.
prefabs:
  railings:
    - {sprite: railing, at: [0, 0]}
    - {sprite: railing, at: [0, 1]}
    - {sprite: railing, at: [0, 2]}
    - {sprite: railing, at: [0, 3]}
  wake:
    - {sprite: wake, at: [0, 0, 0.62]}

# Rates and velocities are per tick. The warm-up has smoke in the air at tick 0.
particles: {warm_up: 300}
emitters:
  - {name: chimney, sprite: puff, at: [7.5, 16.15], lift: 5.5, rate: 0.07, life: [150, 220], fade_ticks: 150,
     velocity: [[0.001, -0.003, 0.018], [0.005, -0.001, 0.028]], size: [0.5, 1.1], tint: "#ffffffd0"}
  - {name: smoke, sprite: puff, at: [18.8, 20.5], lift: 1.8, rate: 0.08, life: [130, 190], fade_ticks: 120,
     velocity: [[0.001, -0.003, 0.022], [0.004, -0.001, 0.034]], size: [0.5, 1], tint: "#b8b4c4c0"}
  - {name: sparks, sprite: spark, at: [18.8, 20.5], lift: 1, spread: 0.1, rate: 0.2, life: [35, 80], fade_ticks: 25,
     velocity: [[-0.003, -0.005, 0.03], [0.005, 0.003, 0.06]], size: [0.6, 1], blend: additive}

materials:
  # Leans the picture about its pivot. `margin` is the room that this needs, in pixels.
  rocking:
    margin: 4
    code: |
      vec4 material(vec4 colour) {
          vec2 at = from_pivot();
          return art(vec2(at.y, -at.x) * 0.035 * sin(seconds * 1.3));
      }

# Top-level keys that start with x- hold anchors. `grid` cuts a sheet into frames, numbered row by row.
x-sheets:
  # A person's sheet has a row for each direction and a column for each frame of the walk.
  - &person {grid: [24, 40], pivot: [12, 34], directions: 4, ticks: 10, clips: {stand: {frames: 0, directions: 4}}}
  - &grass  {image: art/grass.png, grid: [64, 32]}
  - &cliff1 [art/cliff_lit1.png, art/cliff_dim1.png]
  - &cliff2 [art/cliff_lit2.png, art/cliff_dim2.png]
  - &cliff3 [art/cliff_lit3.png, art/cliff_dim3.png]
  - &cliff4 [art/cliff_lit4.png, art/cliff_dim4.png]
  - &ripple {top: art/ripples.png, grid: [64, 64], ticks: 20}
  - &tree   {image: art/trees.png, grid: [80, 112], pivot: [40, 96]}
  - &shrub  {image: art/shrubs.png, grid: [48, 48], pivot: [24, 36]}
  - &stairs {image: art/stairs.png, grid: [64, 72], pivot: [32, 54]}
  - &path   {image: art/path.png, grid: [64, 32]}
  - &flower {image: art/flowers.png, grid: [64, 32]}
  - &edge   {image: art/edges.png, grid: [72, 72], pivot: [36, 24]}
  - &shade  {image: art/cliff_shadow.png, grid: [64, 32]}
  - &wash   {image: art/wash.png, grid: [64, 32], ticks: 24}
  - &shore  {image: art/shore.png, grid: [64, 32], ticks: 24}

sprites:
  keeper:   {<<: *person, image: art/keeper.png}
  rambler:  {<<: *person, image: art/rambler.png}
  sailor:   {<<: *person, image: art/sailor.png}
  scout:    {<<: *person, image: art/scout.png}
  shepherd: {<<: *person, image: art/shepherd.png}
  gardener: {<<: *person, image: art/gardener.png}
  dancer:   {<<: *person, image: art/dancer.png}
  fisher:   {<<: *person, image: art/fisher.png}
  wader:    {<<: *person, image: art/wader.png}

  # A `footprint`, in cells, makes a sprite solid, so that people pass on either side of its walls.
  cottage:    {image: art/cottage.png, pivot: [68, 100], footprint: [1.6, 1.6]}
  lighthouse: {image: art/lighthouse.png, pivot: [36, 164]}
  campfire:   {image: art/campfire.png, grid: [64, 64], pivot: [32, 46], ticks: 7}
  boat:       {image: art/boats.png, grid: [96, 112], pivot: [48, 88]}
  tent:       {image: art/tent.png, pivot: [42, 48]}
  cargo:      {image: art/cargo.png, pivot: [24, 28]}
  railing:    {image: art/railing.png, pivot: [24, 32]}
  sheep:      {image: art/sheep.png, pivot: [16, 21]}
  mist:       {image: art/mist.png, grid: [96, 72], pivot: [48, 44], ticks: 9}
  wake:       {image: art/wake.png, grid: [40, 24], pivot: [20, 12], ticks: 12}
  gull:       {image: art/gull.png, grid: [20, 10], frames: [0-3, 0-3], ticks: [70, 6, 6, 6, 6, 6, 6, 6]}
  puff:       {image: art/puff.png, pivot: [8, 8]}
  spark:      {image: art/spark.png}
  sea_bed:    {image: art/sea_bed.png, pivot: [636, -44]}

tiles:
  # A `top` is a square texture laid on the cell; a `side` is repeated down the walls, once a step.
  # `frame` picks one frame of a sheet; `ticks` plays them all, or those in `frames`.
  s1: {top: art/sand.png, grid: [32, 32], frame: 0}
  s2: {top: art/sand.png, grid: [32, 32], frame: 1}
  rv: {top: art/river.png, grid: [32, 32], side: {image: art/waterfall.png, grid: [32, 16]}, ticks: 7}
  w1: {<<: *ripple, frames: 0-3}
  w2: {<<: *ripple, frames: 4-7}
  w3: {<<: *ripple, frames: 8-11}
  deck: {top: art/planks.png, side: art/arches.png}

  # An `image` is pre-drawn: flat with walls of its own, or a whole block.
  g1: {<<: *grass, frame: 0, side: *cliff1}
  g2: {<<: *grass, frame: 1, side: *cliff2}
  g3: {<<: *grass, frame: 2, side: *cliff3}
  g4: {<<: *grass, frame: 3, side: *cliff4}
  h1: {<<: *grass, frame: 4, side: *cliff1}
  h2: {<<: *grass, frame: 5, side: *cliff2}
  h3: {<<: *grass, frame: 6, side: *cliff3}
  h4: {<<: *grass, frame: 7, side: *cliff4}
  rk: {image: art/rock_block.png, pivot: [32, 16]}
  pier: {image: art/jetty.png, pivot: [32, 18]}
  sea: {image: art/shallows.png, pivot: [64, 32]}

  # Upright tiles stand on their pivots: broadleaf trees, pines, palms, bushes and rocks.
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

  # With `boxes`, a picture is solid, and can be walked on.
  U2: {<<: *stairs, frame: 0, boxes: [
         [[0.14, 0, 0], [0.86, 0.95, 0.33]], [[0.14, 0, 0], [0.86, 0.79, 0.67]], [[0.14, 0, 0], [0.86, 0.63, 1]],
         [[0.14, 0, 0], [0.86, 0.47, 1.33]], [[0.14, 0, 0], [0.86, 0.32, 1.67]], [[0.14, 0, 0], [0.86, 0.16, 2]]]}
  U1: {<<: *stairs, frame: 1, boxes: [
         [[0.14, 0, 0], [0.86, 0.95, 0.33]], [[0.14, 0, 0], [0.86, 0.63, 0.67]], [[0.14, 0, 0], [0.86, 0.32, 1]]]}
  UX: {<<: *stairs, frame: 2, boxes: [
         [[0, 0.14, 0], [0.95, 0.86, 0.33]], [[0, 0.14, 0], [0.63, 0.86, 0.67]], [[0, 0.14, 0], [0.32, 0.86, 1]]]}

  # Paths, named for the sides they join (n is -y, e is +x), then flowers, tufts, vegetables and lilies.
  ns:  {<<: *path, frame: 0}
  ew:  {<<: *path, frame: 1}
  ne:  {<<: *path, frame: 2}
  nw:  {<<: *path, frame: 3}
  se:  {<<: *path, frame: 4}
  sw:  {<<: *path, frame: 5}
  nsw: {<<: *path, frame: 6}
  sew: {<<: *path, frame: 7}
  f1:  {<<: *flower, frame: 0}
  f2:  {<<: *flower, frame: 1}
  f3:  {<<: *flower, frame: 2}
  f4:  {<<: *flower, frame: 3}
  t1:  {image: art/long_grass.png, grid: [64, 32], frame: 0}
  t2:  {image: art/long_grass.png, grid: [64, 32], frame: 1}
  v1:  {image: art/vegetables.png, grid: [64, 32], frame: 0}
  v2:  {image: art/vegetables.png, grid: [64, 32], frame: 1}
  ly:  {image: art/lilies.png}

  # Trim for cliffs. It may overhang its cell.
  rim_x:    {<<: *edge, frame: 0}
  rim_y:    {<<: *edge, frame: 1}
  rim_xy:   {<<: *edge, frame: 2}
  lip_x:    {<<: *edge, frame: 3}
  lip_y:    {<<: *edge, frame: 4}
  lip_xy:   {<<: *edge, frame: 5}
  vine_x:   {<<: *edge, frame: 6}
  vine_y:   {<<: *edge, frame: 7}
  vine_xy:  {<<: *edge, frame: 8}
  shade_x:  {<<: *shade, frame: 0}
  shade_y:  {<<: *shade, frame: 1}
  shade_xy: {<<: *shade, frame: 2}
  wash_x:   {<<: *wash, frames: 0-3}
  wash_y:   {<<: *wash, frames: 4-7}
  wash_xy:  {<<: *wash, frames: 8-11}
  brink:    {image: art/brink.png, grid: [72, 72], pivot: [36, 24], ticks: 7}
  spray:    {image: art/spray.png, grid: [64, 32], ticks: 7}
  gloom:    {image: art/bridge_shadow.png}

  # Beaches. The number's bits are the corners that have sand.
  b1:  {<<: *shore, frames: 0-3}
  b2:  {<<: *shore, frames: 4-7}
  b3:  {<<: *shore, frames: 8-11}
  b4:  {<<: *shore, frames: 12-15}
  b5:  {<<: *shore, frames: 16-19}
  b6:  {<<: *shore, frames: 20-23}
  b7:  {<<: *shore, frames: 24-27}
  b8:  {<<: *shore, frames: 28-31}
  b9:  {<<: *shore, frames: 32-35}
  b10: {<<: *shore, frames: 36-39}
  b11: {<<: *shore, frames: 40-43}
  b12: {<<: *shore, frames: 44-47}
  b13: {<<: *shore, frames: 48-51}
  b14: {<<: *shore, frames: 52-55}
  b15: {<<: *shore, frames: 56-59}
