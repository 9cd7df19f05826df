name: A player pushes a block, jumps on to it, and the ground is mined from under a slab
duration: 4 s
voxels:
  land:
    fill:
      - { from: [-8, -4, -8], to: [8, -1, 8] }
      - { from: [0, 0, 4], boxes: [[0.375, 0, 0.375, 0.625, 1.5, 0.625]] }
blocks:
  crate: { position: [1.5, 0.5, 0.5] }
  slab: { position: [-3.5, 0.5, 0.5], boxes: [[0, 0, 0, 1, 0.5, 1]], density: 2000 }
  perched: { position: [0.5, 2.2, 4.5] }
players:
  alex: { position: [0, 0, 0.5] }
actions:
  - { at: 0 s, on: alex, walk: [2, 0, 0] }
  - { at: 1.5 s, on: alex, walk: [0, 0, 0] }
  - { at: 1.8 s, on: alex, jump: 5 m/s }
  - { at: 2.1 s, on: alex, walk: [2, 0, 0] }
  - { at: 2.6 s, on: alex, walk: [0, 0, 0] }
  - { at: 2 s, on: land, fill: { from: [-5, -1, -1], to: [-3, -1, 1], boxes: [] } }
expect:
  - { at: 1.5 s, that: crate.position.x, above: 2.5 m }
  - { at: end, that: alex.standingOn(crate) }
  - { at: end, that: alex.position.y, near: 1 m, within: 1 cm }
  - { at: end, that: slab.position.y, near: -0.5 m, within: 1 cm }
  - { at: end, that: perched.position.y, near: 2 m, within: 1 cm }
  - { at: end, that: crate.touching(land) }
