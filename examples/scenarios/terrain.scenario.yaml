name: A ball settles in a hollow, and a block falls when its cell is mined
duration: 5 s
terrain:
  hollow:
    heightField:
      cellSize: 1
      heights:
        - [1, 1, 1]
        - [1, 0, 1]
        - [1, 1, 1]
  floor:
    cells:
      - { position: [5, 0, 0] }
      - { position: [5, 1, 0], boxes: [[0, 0, 0, 1, 0.5, 1]] }
bodies:
  ball: { sphere: { radius: 0.2 }, friction: 0.5, damping: { linear: 1, angular: 2 }, position: [0.7, 1, 1] }
  block: { box: { size: [0.4, 0.4, 0.4] }, position: [5.5, 1.8, 0.5] }
actions:
  - { at: 1 s, on: floor, removeCell: [5, 1, 0] }
expect:
  - { at: end, that: ball.position, near: [1, 0.3, 1], within: 10 cm }
  - { at: 1 s, that: block.position.y, near: 1.7 m, within: 1 cm }
  - { at: end, that: block.position.y, near: 1.2 m, within: 1 cm }
  - { at: end, that: block.touching(floor) }
