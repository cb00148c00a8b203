# It uses each table that pack format 2 adds.
tiles:
  turf: {top: art.png, rect: [0, 0, 2, 2]}
  road: {top: art.png, rect: [0, 0, 17, 2], grid: [1, 2], join: edges, joins: [., turf], same_height: or_higher,
         variants: {15: {15: 3, 16: 1}}}
tilemaps: [{name: ground}]
fonts: {tiny: {file: tiny.fnt}}
prefabs:
  farm: [{name: gate, at: [2, 1]}]
renamed: {tiles: {path: road}, prefabs: {hut: farm}}
camera: {zoom: 2}
