# With field.yaml, cave.yaml and colony.yaml, the source of pack-2.bin. Never change it, nor its art.
projection: {tile: [16, 8], step: 4}
light:
  ambient: "#404080"
  sun: {towards: [-1, 0.5, 2], colour: "#402000"}
  fog: {level: 200, origin: [-1, 0], cells: [0 255 128, 7 255 255]}
lights:
  - {name: beacon, at: [20, 21, 3], radius: 6, colour: "#ffd090", intensity: 1.5, flicker: 0.25, shadows: false}

tiles:
  turf: {top: art.png, rect: [0, 0, 4, 4]}
  sand: {top: art.png, rect: [20, 0, 4, 4], unlit: true}
  pond: {top: art.png, rect: [12, 0, 4, 4], lamp: {at: [0.25, 0.75, 2], radius: 1}}
sprites:
  pawn: {image: art.png, rect: [0, 4, 24, 8], grid: [6, 8], clips: {bow: {frames: [1, 2], ticks: 2}}}
  hut: {image: art.png, rect: [32, 0, 16, 14], unlit: glow.png}
materials:
  dim: {code: "vec4 material(vec4 colour) { return colour * 0.5; }"}
tilemaps:
  - {name: land, cells: [turf sand . . . . pond]}
prefabs:
  camp: [{name: fire, at: [1, 0], lamp: {radius: 2}}, {name: tent, sprite: hut}]
objects:
  - {name: wolf, sprite: pawn, at: [9, 1], hidden_in_fog: true, lamp: {at: [0, 0, 0.5], radius: 2}, properties: {tame: false}}
  - {type: rock, sprite: hut, at: [12, 2], properties: {tiled: {id: 7}}}
  - {name: owl, at: [13, 2], blend: multiply}
