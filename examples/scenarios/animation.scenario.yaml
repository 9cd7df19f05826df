# `npm run demo` writes the mannequin.
name: The walk travels, and a hand follows a lantern
duration: 1 s
bodies:
  lantern: { sphere: { radius: 0.05 }, type: kinematic, position: [3.3, 1.3, 0.3] }
models:
  walker: { file: ../../out/mannequin.glb, clip: walk }
  bearer:
    file: ../../out/mannequin.glb
    position: [3, 0, 0]
    ik:
      arm: { bones: [upper_arm.L, forearm.L, hand.L], target: lantern }
actions:
  - { at: 0 s, on: lantern, moveTo: { position: [3.2, 1.6, 0.4], over: 0.5 s } }
expect:
  - { at: 1 s, that: walker.bone(hips).position.z, near: 1.3 m, within: 5 cm }
  - { by: 1 s, that: walker.bone(shin.L).bend.angle, above: 30 deg }
  - { always: bearer.ik(arm).residual, below: 1 mm }
  - { at: end, that: bearer.bone(hand.L).position, near: [3.2, 1.6, 0.4], within: 1 mm }
