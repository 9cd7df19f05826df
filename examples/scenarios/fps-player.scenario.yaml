name: A player takes a step, leaps a gap, and cannot stand up in a duct
duration: 4 s
terrain:
  ground: { ground: 0 }
  dock: { box: { size: [3, 0.4, 2] }, position: [2.5, 0.2, 0] }
  pier: { box: { size: [9, 0.4, 2] }, position: [11, 0.2, 0] }
  duct: { box: { size: [2, 1, 2] }, position: [11, 2.1, 0] }
characters:
  player: {}
actions:
  - { at: 0 s, on: player, move: [4, 0, 0] }
  - { at: 1 s, on: player, jump: 5 }
  - { at: 2.2 s, on: player, height: 1.1 m }
  - { at: 2.75 s, until: 4 s, on: player, height: 1.8 m }
expect:
  - inOrder: [player.standingOn(dock), not player.onGround, player.standingOn(pier)]
  - { at: 3 s, that: player.height, near: 1.1 m, within: 1 mm }
  - { at: end, that: player.height, near: 1.8 m, within: 1 mm }
  - { at: 3.5 s, that: player.position, near: [13.9, 0.4, 0], within: 5 cm }
