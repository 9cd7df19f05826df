name: The guard turns his head, and his elbow stays within its limit
duration: 1 s
models:
  guard:
    file: ../../out/mannequin.glb
    ik:
      arm:
        bones: [upper_arm.L, forearm.L, hand.L]
        solver: fabrik
        limits: { forearm.L: { cone: 30 deg } }
        target: [0.25, 1.3, 0.15]
    modifiers:
      glance: { headLook: { bones: [neck, head] } }
      breath: { sway: { bone: thigh.R, amplitude: [5 deg, 0, 0], period: 1 s } }
actions:
  - { at: 0.25 s, on: guard, look: { yaw: 60 deg } }
  - { at: 0.5 s, on: guard, fade: { modifier: glance, weight: 0, over: 0.25 s } }
expect:
  - { at: 0.5 s, that: guard.bone(head).bend.angle, near: 30 deg, within: 1 deg }
  - { at: end, that: guard.bone(head).bend.angle, below: 1 deg }
  - { always: guard.bone(thigh.R).bend.angle, below: 5.1 deg }
  - { name: The limit keeps the hand from the chest, never: guard.ik(arm).satisfied }
