name: A shot from the player's eye finds the head, and the enemy falls away from it
duration: 3 s
terrain:
  ground: { ground: 0 }
characters:
  player: { position: [0, 0, 8] }
models:
  enemy: { file: ../../out/mannequin.glb, ragdoll: { alive: true } }
rays:
  shot: { from: [0, 1.65, 8], direction: [0, 0, -1], ignore: [player] }
  returnFire: { from: [0, 1.4, 1], direction: [0, 0, 1] }
actions:
  - { at: 0.2 s, on: enemy, start: { impulse: [0, 0, -60], part: head } }
expect:
  - { at: 0.1 s, that: shot.hits(enemy.part(head)) }
  - { at: 0.1 s, that: returnFire.hits(player) }
  - { at: end, that: enemy.part(head).position.y, below: 40 cm }
  - { at: end, that: enemy.part(head).position.z, below: -50 cm }
