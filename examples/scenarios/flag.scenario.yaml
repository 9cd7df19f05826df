name: A flag stands out in a breeze, and hangs when it drops
duration: 6 s
wind: { velocity: [6, 0, 1], gust: 0.5 }
cloth:
  flag: { position: [0, 2.5, 0], width: 1.8, height: 1.1, pin: left, weight: 0.2, bend: 0.15 }
actions:
  - { at: 2 s, on: flag, wind: { velocity: [0, 0, 0] } }
expect:
  - { at: 2 s, that: flag.right.x, above: 1.4 m }
  - { at: end, that: flag.right.x, below: 0.5 m }
  - { at: end, that: flag.stretch, below: 0.02 }
  - { always: flag.bottomLeft, near: [0, 1.4, 0], within: 0.1 mm }
