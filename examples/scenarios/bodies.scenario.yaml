# yaml-language-server: $schema=../../schemas/scenario.schema.json
name: The crate lands on the ledge
duration: 3 s
terrain:
  ground: { ground: 0 }
  ledge: { box: { size: [3, 1, 2] }, position: [2.5, 0.5, 0] }
bodies:
  crate: { box: { size: [0.6, 0.3, 0.6] }, mass: 10 kg, friction: 0.3, position: [0, 2, 0] }
actions:
  - { at: 0 s, on: crate, impulse: [25, 20, 0] }
expect:
  - { by: 1 s, that: crate.touching(ledge) }
  - { never: crate.touching(ground) }
  - { by: 2 s, that: crate.resting }
  - { at: end, that: crate.position.y, near: 1.15 m, within: 2 mm }
  - { at: end, that: crate.tilt, below: 1 deg }
  - { always: crate.penetration, below: 2 cm }
