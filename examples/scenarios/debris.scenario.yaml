name: Thrown debris neither stops a player nor feels him, while a crate is pushed along
duration: 3 s
terrain:
  ground: { ground: 0 }
bodies:
  slab:
    hull: [[-0.3, 0, -0.5], [0.3, 0, -0.5], [0.3, 0, 0.5], [-0.3, 0, 0.5], [0, 0.7, 0]]
    mass: 200
    friction: 0.8
    layer: debris
    position: [2, 1, -2]
  crate: { box: { size: [0.8, 0.8, 0.8] }, mass: 15, friction: 0.5, position: [4, 0.4, 0] }
characters:
  player: {}
actions:
  - { at: 0 s, on: slab, impulse: [0, 200, 600] }
  - { at: 1 s, on: player, move: [3, 0, 0] }
expect:
  - { at: 1.7 s, that: slab.position, near: [2, 0, 0], within: 40 cm }
  - { at: 2 s, that: player.position, near: [2.94, 0, 0], within: 2 cm }
  - { at: end, that: slab.resting }
  - { at: end, that: crate.position.x, above: 6 m }
