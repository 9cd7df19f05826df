name: A shutter comes down across the line of fire
duration: 1.5 s
world: { historyLength: 60 }
bodies:
  target: { box: { size: [0.2, 1, 1] }, type: static, position: [10, 1, 0] }
  shutter: { box: { size: [0.2, 2, 2] }, type: kinematic, position: [5, 4, 0] }
rays:
  shot: { from: [0, 1, 0], direction: [1, 0, 0] }
  laggedShot: { from: [0, 1, 0], direction: [1, 0, 0], ticksAgo: 60 }
  grenade: { from: [0, 1, 0], direction: [1, 0, 0], sphere: { radius: 0.5 } }
overlaps:
  doorway: { box: { size: [1, 1, 1] }, position: [5, 0.5, 0] }
actions:
  - { at: 0 s, on: shutter, moveTo: { position: [5, 1, 0], over: 1 s } }
expect:
  - inOrder: [shot.hits(target), shot.hits(shutter)]
  - { at: 1 s, that: laggedShot.hits(target) }
  - { at: end, that: shot.point, near: [4.9, 1, 0], within: 1 mm }
  - { at: end, that: grenade.distance, near: 4.4 m, within: 1 cm }
  - { by: 1 s, that: doorway.contains(shutter) }
