# A hill and three people. solid.yaml is the same scene under the other depth rule.
depth: screen_row
background: "#16466b"

tiles:
  g: {image: ../island/art/grass.png, rect: [0, 0, 64, 32], side: [../island/art/cliff_lit1.png, ../island/art/cliff_dim1.png]}
  s: {top: ../island/art/sand.png, rect: [0, 0, 32, 32]}

sprites:
  walker: {image: ../island/art/rambler.png, rect: [0, 40, 24, 40], pivot: [12, 34]}

tilemaps:
  - cells: |
      s s s s s
      s s s s s
      s s g g s
      s s g g s
      s s s s s
    heights: |
      0 0 0 0 0
      0 0 0 0 0
      0 0 3 2 0
      0 0 2 1 0
      0 0 0 0 0

objects:
  - {sprite: walker, at: [1.9, 1.2]}
  - {sprite: walker, at: [3.5, 2.5]}
  - {sprite: walker, at: [1.1, 4.1]}
