name: A shot walker falls, holds together and comes to rest
duration: 6 s
terrain:
  ground: { ground: 0 }
models:
  walker: { file: ../../out/mannequin.glb, clip: walk, ragdoll: { alive: true } }
actions:
  - { at: 0.5 s, on: walker, start: { impulse: [0, 0, 60], part: chest, style: stagger } }
expect:
  - inOrder:
      - { that: walker.state, is: falling }
      - { that: walker.part(head).position.y, below: 40 cm }
      - walker.resting
  - { always: walker.jointGap, below: 2 cm }
  - { always: walker.speed, below: 15 m/s }
  - { always: walker.lowest, above: -2 cm }
