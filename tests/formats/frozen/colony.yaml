# With night.yaml, it uses each table that pack format 2 adds, and is a source of pack-2.bin. Never change it.
tiles:
  turf: {top: art.png, rect: [0, 0, 2, 2]}
  road: {top: art.png, rect: [0, 0, 17, 2], grid: [1, 2], join: edges, joins: [., turf], same_height: or_higher,
         variants: {15: {15: 3, 16: 1}}}
  ramp: {image: art.png, rect: [0, 0, 2, 2], slope: [0, 1, 1, 0]}
  wall: {top: art.png, rect: [0, 0, 2, 2], boxes: [[[0, 0, 0], [1, 0.25, 2]]]}
relief: 2
tilemaps: [{name: ground}, {name: hill, cells: turf turf, slopes: . 0230}]
fonts: {tiny: {file: tiny.fnt}}
prefabs:
  farm: [{name: gate, at: [2, 1], silhouette: '#01020304'}]
renamed: {tiles: {path: road}, prefabs: {hut: farm}}
camera: {zoom: 2, turn: 3, cut: 4.5}
objects: [{name: well, at: [0, 0]}]
