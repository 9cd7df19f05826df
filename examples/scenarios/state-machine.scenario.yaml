name: The guard walks when it moves, and halts when it is told
duration: 1.5 s
models:
  guard:
    file: ../../out/mannequin.glb
    stateMachine:
      files: [guard.machine.json]
      guards: { "demo:moving": guard.variable(speed) > 0.1 }
actions:
  - { at: 0.25 s, on: guard, variables: { speed: 1.4 } }
  - { at: 1 s, on: guard, variables: { speed: 0 } }
  - { at: 1 s, on: guard, trigger: halt }
expect:
  - { always: guard.layer(legs), is: idle, until: 0.25 s }
  - { always: guard.layer(legs), is: walk, from: 0.3 s, until: 1 s }
  - { at: end, that: guard.layer(legs), is: idle }
