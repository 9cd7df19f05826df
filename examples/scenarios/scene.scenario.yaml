name: One ragdoll lands on another, while a third hangs by a hand
duration: 2 s
terrain:
  ground: { ground: 0 }
models:
  under: { file: ../../out/mannequin.glb, position: [0, 0.2, -0.9], rotation: [90 deg, 0, 0], ragdoll: true }
  over: { file: ../../out/mannequin.glb, position: [0.9, 1.2, 0], rotation: [0, 0, 90 deg], ragdoll: true }
  climber: { file: ../../out/mannequin.glb, position: [4, 2, 0], ragdoll: true }
joints:
  grip: { type: ball, between: [climber.part(hand.L), world] }
expect:
  - { by: 1 s, that: over.touching(under) }
  - { never: climber.touching(ground) }
  - { always: grip.gap, below: 3 cm }
