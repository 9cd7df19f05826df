name: Muscles hold a pose until they give way
duration: 2.5 s
terrain:
  ground: { ground: 0 }
models:
  puppet: { file: ../../out/mannequin.glb, position: [0, 0.5, 0], ragdoll: { alive: true } }
actions:
  - { at: 0 s, on: puppet, loosen: true }
  - { at: 0 s, on: puppet, pin: { part: pelvis } }
  - { at: 0 s, on: puppet, muscles: { strength: 1 } }
  - { at: 1 s, on: puppet, muscles: { strength: 0, over: 0.2 s } }
expect:
  - { always: puppet.part(head).drift, below: 5 cm, until: 1 s }
  - { from: 1 s, by: end, that: puppet.part(l_forearm).drift, above: 15 cm }
  - { always: puppet.part(pelvis).drift, below: 10 cm }
