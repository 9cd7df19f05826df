name: A rollback replays to the same bits
duration: 1.5 s
# Only the embedded engine restores exactly.
world: { engine: embedded }
terrain:
  ground: { ground: 0 }
bodies:
  die:
    {
      box: { size: [0.2, 0.2, 0.2] },
      friction: 0.5,
      restitution: 0.4,
      position: [0, 1, 0],
      rotation: [20 deg, 0, 35 deg],
    }
actions:
  - { at: 0.5 s, on: world, save: before }
  - { at: 1 s, on: world, save: after }
  - { at: 1 s, on: world, restore: before }
expect:
  - { at: 1.5 s, that: world.matches(after) }
  - { at: 1.25 s, that: world.matches(after), is: false }
