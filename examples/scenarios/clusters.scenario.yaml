name: Guards share a scene only while they are near each other
duration: 1 s
clusters: { ground: 0, clusterRadius: 5 m }
models:
  guard: { file: ../../out/mannequin.glb, ragdoll: true }
  runner: { file: ../../out/mannequin.glb, position: [30 km, 0, 0], ragdoll: { alive: true } }
actions:
  - { at: 0.5 s, on: runner, place: { position: [3, 0, 0] } }
expect:
  - { always: world.sceneCount, is: 2, until: 0.5 s }
  - { by: 0.6 s, that: runner.sharesSceneWith(guard) }
  - { always: guard.lowest, above: 0 }
