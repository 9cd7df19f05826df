name: A tarp settles over a crate
duration: 2.5 s
terrain:
  ground: { ground: 0 }
bodies:
  crate: { box: { size: [0.8, 0.8, 0.8] }, mass: 30, position: [0, 0.4, 0] }
cloth:
  tarp: { position: [-1.1, 1.8, -1.1], rotation: [-90 deg, 0, 0], width: 2.2, height: 2.2, pin: none, weight: 0.8 }
expect:
  - { at: end, that: tarp.middle, near: [0, 0.82, 0], within: 2 cm }
  - { at: end, that: tarp.topLeft.y, below: 30 cm }
  - { at: end, that: tarp.lowest, above: 1 cm }
  - { at: end, that: crate.position, near: [0, 0.4, 0], within: 1 cm }
