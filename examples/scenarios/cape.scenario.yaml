name: A cape trails a walker, and keeps off his back
duration: 1 s
models:
  hero: { file: ../../out/mannequin.glb, clip: walk }
cloth:
  cape:
    position: [0, 0.21, -0.13]
    rotation: [0, 180 deg, 0]
    width: 0.6
    height: 1.05
    weight: 0.5
    backstop: 2 cm
    wearer: { model: hero, bone: chest }
expect:
  - { always: cape.bottom.z - cape.top.z, below: 2.5 cm }
  - { by: 1 s, that: cape.top.z - cape.bottom.z, above: 20 cm }
  - { at: end, that: cape.stretch, below: 0.02 }
