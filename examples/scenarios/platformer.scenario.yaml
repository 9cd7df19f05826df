name: The hero runs over the hill, jumps the pit and shoves the crate
duration: 5.5 s
world2d:
  bodies:
    hill: { chain: { points: [[0, 660], [160, 660], [260, 640], [320, 640], [420, 660], [600, 660], [600, 720]] } }
    ledge: { type: static, box: [480, 120], position: [1040, 660] }
    pit: { sensor: [200, 20], position: [700, 710] }
    crate: { box: [40, 40], position: [1000, 580] }
    hero: { capsule: { height: 56, radius: 14 }, position: [80, 600], fixedRotation: true, friction: 0 }
actions:
  - { at: 0.5 s, until: 4.1 s, on: hero, walk: 260 }
  - { at: 2.4 s, on: hero, jump: 260 }
  - { at: 4.2 s, on: hero, walk: 0 }
expect:
  - inOrder: [hero.touching(hill), hero.touching(ledge), hero.touching(crate)]
  - never: pit.contains(hero)
  # The jump starts at y = 632, and rises by v² / 2g.
  - { at: 3.25 s, that: hero.position.y, near: 524.2, within: 1 }
  - { at: end, that: hero.onGround }
  - { at: end, that: crate.position.x, above: 1060 }
