name: Swing limits keep a cape and its collar down in a gale
duration: 1 s
wind: { velocity: [0, 0, -12], gust: 0.5 }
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
    swingTop: 3 cm
    swingBottom: 50 cm
    wearer: { model: hero, bone: chest }
  collar:
    position: [0, 0.26, -0.15]
    rotation: [0, 180 deg, 0]
    width: 0.5
    height: 0.14
    weight: 0.8
    bend: 0.9
    swingBottom: 4 cm
    wearer: { model: hero, bone: chest }
expect:
  - { by: 1 s, that: cape.top.z - cape.bottom.z, above: 45 cm }
  - { always: cape.top.z - cape.bottom.z, below: 50.1 cm }
  - { always: collar.top.z - collar.bottom.z, below: 4.1 cm }
