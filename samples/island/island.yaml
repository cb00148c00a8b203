# An island. On screen +x runs down to the right and +y down to the left; heights are in steps.
projection: {tile: [64, 32], step: 16}
background: "#16466b"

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

objects:
  # `at: [x, y]` stands on the ground; `at: [x, y, z]` is exact.
  - {name: keeper,   sprite: keeper,   at: [18.4, 6.8]}
  - {name: rambler,  sprite: rambler,  at: [15.5, 12.4, 3]}   # on the bridge
  - {name: sailor,   sprite: sailor,   at: [15.9, 10.7]}      # under it
  - {name: scout,    sprite: scout,    at: [12.6, 12.8, 0]}   # behind a cliff
  - {name: shepherd, sprite: shepherd, at: [16.75, 5.4]}      # behind a ledge
  - {name: gardener, sprite: gardener, at: [9.6, 16.2]}
  - {name: dancer,   sprite: dancer,   at: [18.4, 20.4]}
  - {name: fisher,   sprite: fisher,   at: [24.4, 17.5, 1]}

  - {name: lighthouse, sprite: lighthouse, at: [18.8, 5.2]}
  - {name: cottage,    sprite: cottage,    at: [7.9, 16]}
  - {name: campfire,   sprite: campfire,   at: [19.6, 20]}
  - {name: sailboat,   sprite: sailboat,   at: [25, 15.2, 0]}
  - {name: rowboat,    sprite: rowboat,    at: [15.5, 12, 0]}
  - {sprite: tent,  at: [19.1, 18.3]}
  - {sprite: cargo, at: [20.4, 16.8]}
  - {sprite: mist,  at: [10.25, 11.25, 0]}
  - {sprite: sheep, at: [9.4, 7.8]}
  - {sprite: sheep, at: [10.4, 9.1], flip_x: true}
  - {sprite: sheep, at: [15.4, 6.3]}
  - {sprite: railing, at: [15.06, 10.5, 3]}
  - {sprite: railing, at: [15.06, 11.5, 3]}
  - {sprite: railing, at: [15.06, 12.5, 3]}
  - {sprite: railing, at: [15.06, 13.5, 3]}
  - {sprite: railing, at: [15.94, 10.5, 3]}
  - {sprite: railing, at: [15.94, 11.5, 3]}
  - {sprite: railing, at: [15.94, 12.5, 3]}
  - {sprite: railing, at: [15.94, 13.5, 3]}
  - {sprite: gull, at: [17, 1, 10]}
  - {sprite: gull, at: [22, 5, 11], flip_x: true}
  - {sprite: gull, at: [14, 28.5, 2]}

  # The shallows are one picture, on a lower layer so that everything else covers it.
  - {name: sea_bed, sprite: sea_bed, at: [0, 0, 0], layer: -1}

sprites:
  # A person's sheet has a row for each facing (+x, +y, -x, -y) and a column for each frame of the walk.
  keeper:   {image: art/keeper.png,   rect: [0,  40, 24, 40], pivot: [12, 34]}
  rambler:  {image: art/rambler.png,  rect: [24, 40, 24, 40], pivot: [12, 34]}
  sailor:   {image: art/sailor.png,   rect: [0,  0,  24, 40], pivot: [12, 34]}
  scout:    {image: art/scout.png,    rect: [0,  40, 24, 40], pivot: [12, 34]}
  shepherd: {image: art/shepherd.png, rect: [0,  40, 24, 40], pivot: [12, 34]}
  gardener: {image: art/gardener.png, rect: [0,  0,  24, 40], pivot: [12, 34]}
  dancer:   {image: art/dancer.png,   rect: [24, 0,  24, 40], pivot: [12, 34]}
  fisher:   {image: art/fisher.png,   rect: [0,  0,  24, 40], pivot: [12, 34]}

  lighthouse: {image: art/lighthouse.png, pivot: [36, 164]}
  cottage:    {image: art/cottage.png, pivot: [68, 100]}
  campfire:   {image: art/campfire.png, rect: [0, 0, 64, 64], pivot: [32, 46]}
  sailboat:   {image: art/boats.png, rect: [0, 0, 96, 112], pivot: [48, 88]}
  rowboat:    {image: art/boats.png, rect: [96, 0, 96, 112], pivot: [48, 88]}
  tent:       {image: art/tent.png, pivot: [42, 48]}
  cargo:      {image: art/cargo.png, pivot: [24, 28]}
  railing:    {image: art/railing.png, pivot: [24, 32]}
  sheep:      {image: art/sheep.png, pivot: [16, 21]}
  mist:       {image: art/mist.png, rect: [0, 0, 96, 72], pivot: [48, 44]}
  gull:       {image: art/gull.png}
  sea_bed:    {image: art/sea_bed.png, pivot: [636, -44]}

tiles:
  # A `top` is a square texture laid on the cell; a `side` is repeated down the walls, once a step.
  s1: {top: art/sand.png, rect: [0, 0, 32, 32]}
  s2: {top: art/sand.png, rect: [32, 0, 32, 32]}
  rv: {top: art/river.png, rect: [0, 0, 32, 32], side: art/waterfall.png}
  w1: {top: art/ripples.png, rect: [0, 0, 64, 64]}
  w2: {top: art/ripples.png, rect: [0, 64, 64, 64]}
  w3: {top: art/ripples.png, rect: [0, 128, 64, 64]}
  deck: {top: art/planks.png, side: art/arches.png}

  # An `image` is pre-drawn: flat with walls of its own, or a whole block.
  g1: {image: art/grass.png, rect: [0, 0, 64, 32], side: [art/cliff_lit1.png, art/cliff_dim1.png]}
  g2: {image: art/grass.png, rect: [64, 0, 64, 32], side: [art/cliff_lit2.png, art/cliff_dim2.png]}
  g3: {image: art/grass.png, rect: [128, 0, 64, 32], side: [art/cliff_lit3.png, art/cliff_dim3.png]}
  g4: {image: art/grass.png, rect: [192, 0, 64, 32], side: [art/cliff_lit4.png, art/cliff_dim4.png]}
  h1: {image: art/grass.png, rect: [0, 32, 64, 32], side: [art/cliff_lit1.png, art/cliff_dim1.png]}
  h2: {image: art/grass.png, rect: [64, 32, 64, 32], side: [art/cliff_lit2.png, art/cliff_dim2.png]}
  h3: {image: art/grass.png, rect: [128, 32, 64, 32], side: [art/cliff_lit3.png, art/cliff_dim3.png]}
  h4: {image: art/grass.png, rect: [192, 32, 64, 32], side: [art/cliff_lit4.png, art/cliff_dim4.png]}
  rk: {image: art/rock_block.png, pivot: [32, 16]}
  pier: {image: art/jetty.png, pivot: [32, 18]}

  # Upright tiles stand on their pivots: broadleaf trees, pines, palms, bushes, rocks and stairs.
  O1: {image: art/trees.png, rect: [0, 0, 80, 112], pivot: [40, 96]}
  O2: {image: art/trees.png, rect: [80, 0, 80, 112], pivot: [40, 96]}
  AM: {image: art/trees.png, rect: [160, 0, 80, 112], pivot: [40, 96]}
  CH: {image: art/trees.png, rect: [240, 0, 80, 112], pivot: [40, 96]}
  P1: {image: art/trees.png, rect: [320, 0, 80, 112], pivot: [40, 96]}
  P2: {image: art/trees.png, rect: [400, 0, 80, 112], pivot: [40, 96]}
  L1: {image: art/trees.png, rect: [480, 0, 80, 112], pivot: [40, 96]}
  L2: {image: art/trees.png, rect: [560, 0, 80, 112], pivot: [40, 96]}
  B1: {image: art/shrubs.png, rect: [0, 0, 48, 48], pivot: [24, 36]}
  B2: {image: art/shrubs.png, rect: [48, 0, 48, 48], pivot: [24, 36]}
  R1: {image: art/shrubs.png, rect: [96, 0, 48, 48], pivot: [24, 36]}
  R2: {image: art/shrubs.png, rect: [144, 0, 48, 48], pivot: [24, 36]}
  U2: {image: art/stairs.png, rect: [0, 0, 64, 72], pivot: [32, 54]}
  U1: {image: art/stairs.png, rect: [64, 0, 64, 72], pivot: [32, 54]}
  UX: {image: art/stairs.png, rect: [128, 0, 64, 72], pivot: [32, 54]}

  # Paths, named for the sides they join (n is -y, e is +x), then flowers, tufts, vegetables and lilies.
  ns:  {image: art/path.png, rect: [0, 0, 64, 32]}
  ew:  {image: art/path.png, rect: [64, 0, 64, 32]}
  ne:  {image: art/path.png, rect: [128, 0, 64, 32]}
  nw:  {image: art/path.png, rect: [192, 0, 64, 32]}
  se:  {image: art/path.png, rect: [256, 0, 64, 32]}
  sw:  {image: art/path.png, rect: [320, 0, 64, 32]}
  nsw: {image: art/path.png, rect: [384, 0, 64, 32]}
  sew: {image: art/path.png, rect: [448, 0, 64, 32]}
  f1:  {image: art/flowers.png, rect: [0, 0, 64, 32]}
  f2:  {image: art/flowers.png, rect: [64, 0, 64, 32]}
  f3:  {image: art/flowers.png, rect: [128, 0, 64, 32]}
  f4:  {image: art/flowers.png, rect: [192, 0, 64, 32]}
  t1:  {image: art/long_grass.png, rect: [0, 0, 64, 32]}
  t2:  {image: art/long_grass.png, rect: [64, 0, 64, 32]}
  v1:  {image: art/vegetables.png, rect: [0, 0, 64, 32]}
  v2:  {image: art/vegetables.png, rect: [64, 0, 64, 32]}
  ly:  {image: art/lilies.png}

  # Trim for cliffs. It may overhang its cell.
  rim_x:    {image: art/edges.png, rect: [0, 0, 72, 72], pivot: [36, 24]}
  rim_y:    {image: art/edges.png, rect: [72, 0, 72, 72], pivot: [36, 24]}
  rim_xy:   {image: art/edges.png, rect: [144, 0, 72, 72], pivot: [36, 24]}
  lip_x:    {image: art/edges.png, rect: [0, 72, 72, 72], pivot: [36, 24]}
  lip_y:    {image: art/edges.png, rect: [72, 72, 72, 72], pivot: [36, 24]}
  lip_xy:   {image: art/edges.png, rect: [144, 72, 72, 72], pivot: [36, 24]}
  vine_x:   {image: art/edges.png, rect: [0, 144, 72, 72], pivot: [36, 24]}
  vine_y:   {image: art/edges.png, rect: [72, 144, 72, 72], pivot: [36, 24]}
  vine_xy:  {image: art/edges.png, rect: [144, 144, 72, 72], pivot: [36, 24]}
  shade_x:  {image: art/cliff_shadow.png, rect: [0, 0, 64, 32]}
  shade_y:  {image: art/cliff_shadow.png, rect: [64, 0, 64, 32]}
  shade_xy: {image: art/cliff_shadow.png, rect: [128, 0, 64, 32]}
  wash_x:   {image: art/wash.png, rect: [0, 0, 64, 32]}
  wash_y:   {image: art/wash.png, rect: [0, 32, 64, 32]}
  wash_xy:  {image: art/wash.png, rect: [0, 64, 64, 32]}
  brink:    {image: art/brink.png, rect: [0, 0, 72, 72], pivot: [36, 24]}
  spray:    {image: art/spray.png, rect: [0, 0, 64, 32]}
  gloom:    {image: art/bridge_shadow.png}

  # Beaches. The number's bits are the corners that have sand.
  b1:  {image: art/shore.png, rect: [0, 0, 64, 32]}
  b2:  {image: art/shore.png, rect: [0, 32, 64, 32]}
  b3:  {image: art/shore.png, rect: [0, 64, 64, 32]}
  b4:  {image: art/shore.png, rect: [0, 96, 64, 32]}
  b5:  {image: art/shore.png, rect: [0, 128, 64, 32]}
  b6:  {image: art/shore.png, rect: [0, 160, 64, 32]}
  b7:  {image: art/shore.png, rect: [0, 192, 64, 32]}
  b8:  {image: art/shore.png, rect: [0, 224, 64, 32]}
  b9:  {image: art/shore.png, rect: [0, 256, 64, 32]}
  b10: {image: art/shore.png, rect: [0, 288, 64, 32]}
  b11: {image: art/shore.png, rect: [0, 320, 64, 32]}
  b12: {image: art/shore.png, rect: [0, 352, 64, 32]}
  b13: {image: art/shore.png, rect: [0, 384, 64, 32]}
  b14: {image: art/shore.png, rect: [0, 416, 64, 32]}
  b15: {image: art/shore.png, rect: [0, 448, 64, 32]}
