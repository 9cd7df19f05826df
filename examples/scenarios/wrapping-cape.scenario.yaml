name: Heels kick back a cape that has capsules, and pass through one that has none
duration: 1 s
wind: { velocity: [0, 0, 1.5] }
models:
  hero: { file: ../../out/mannequin.glb, clip: walk }
cloth:
  cape:
    position: [0, 0.21, -0.13]
    rotation: [0, 180 deg, 0]
    width: 0.7
    height: 1.3
    weight: 0.5
    backstop: 2 cm
    wearer:
      model: hero
      bone: chest
      capsules:
        - { from: thigh.L, to: shin.L, radius: 10 cm }
        - { from: thigh.R, to: shin.R, radius: 10 cm }
        - { from: shin.L, to: foot.L, radius: 7 cm }
        - { from: shin.R, to: foot.R, radius: 7 cm }
  plain:
    position: [0, 0.21, -0.13]
    rotation: [0, 180 deg, 0]
    width: 0.7
    height: 1.3
    weight: 0.5
    backstop: 2 cm
    wearer: { model: hero, bone: chest }
expect:
  - { by: 1 s, that: plain.bottom.z - cape.bottom.z, above: 10 cm }
  - { always: cape.highest - cape.top.y, below: 1 cm }
