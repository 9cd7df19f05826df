name: A character walks over a hill but not up a cliff, and a ragdoll lies on it
duration: 4 s
terrain:
  hills:
    heightField:
      cellSize: 2
      heights:
        - [1, 1, 2, 1, 1, 4]
        - [1, 1, 2, 1, 1, 4]
        - [1, 1, 1, 1, 1, 4]
        - [1, 1, 1, 1, 1, 4]
characters:
  hiker: { position: [1, 1, 1] }
models:
  dummy: { file: ../../out/mannequin.glb, position: [4, 1.2, 4.5], ragdoll: true }
actions:
  - { at: 0 s, on: hiker, move: [2.5, 0, 0] }
expect:
  - { from: 0.1 s, always: hiker.standingOn(hills) }
  - { by: 1.5 s, that: hiker.position.y, above: 1.99 m }
  - { at: end, that: hiker.position, near: [7.84, 1, 1], within: 1 cm }
  - { at: end, that: dummy.touching(hills) }
  - { always: dummy.lowest, above: 98 cm }
