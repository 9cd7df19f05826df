name: Wood floats half under, a stone sinks, and a stream carries a ball
duration: 6 s
terrain:
  bed: { ground: -3 m }
water:
  volumes:
    pond: { minimum: [-6, -3, -3], maximum: [0, 0, 3] }
  cells:
    - { from: [0, -3, -3], to: [12, -1, 2], flow: [1, 0, 0] }
bodies:
  raft: { box: { size: [2, 0.4, 1.5] }, density: 500, position: [-4, 0.5, 0], rotation: [20 deg, 0, 0] }
  stone: { sphere: { radius: 0.3 }, density: 2600, position: [-1.5, 1, 0] }
  ball: { sphere: { radius: 0.4 }, density: 250, position: [1, 0.5, 0] }
actions:
  - { at: 0.5 s, on: pond, surface: -0.5 m }
expect:
  - { at: end, that: water.submerged(raft), near: 0.5, within: 0.02 }
  - { at: end, that: raft.position.y, near: -0.5 m, within: 1 cm }
  - { at: end, that: raft.tilt, below: 1 deg }
  - { at: end, that: stone.touching(bed) }
  - { at: end, that: water.submerged(ball), near: 0.25, within: 0.02 }
  - { at: end, that: ball.velocity.x, near: 1 m/s, within: 0.01 m/s }
