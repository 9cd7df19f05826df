name: A rope, a lift, a lamp and a shelf that breaks
duration: 2 s
bodies:
  bob: { sphere: { radius: 0.1 }, mass: 2, position: [0, 2.5, 0] }
  platform: { box: { size: [1, 0.1, 1] }, mass: 50, position: [3, 0, 0] }
  lamp: { capsule: { radius: 0.05, height: 0.4 }, mass: 1, position: [6, 2.7, 0], velocity: [2, 0, 0] }
  shelf: { box: { size: [1, 0.05, 0.3] }, mass: 2, position: [9, 1, 0] }
  anvil: { box: { size: [0.3, 0.3, 0.3] }, mass: 80, position: [9, 1.5, 0], later: true }
  drawer: { box: { size: [0.4, 0.1, 0.4] }, mass: 3, position: [12, 1, 0], velocity: [1, 0, 0] }
joints:
  rope: { type: distance, between: [world, bob], anchors: [[0, 3, 0], [0, 2.5, 0]], range: [0, 1 m] }
  lift: { type: prismatic, between: [world, platform], axis: [0, 1, 0], limits: [0, 1], motor: { speed: 1, max: 2 kN } }
  hook: { type: ball, between: [world, lamp], anchor: [6, 3, 0], axis: [0, -1, 0], swingLimit: 20 deg }
  bracket: { type: weld, between: [world, shelf], breakForce: 500 N }
  runner: { type: sixAxis, between: [world, drawer], linearX: { limits: [0, 30 cm] } }
actions:
  - { at: 1 s, on: anvil, add: true }
expect:
  - { always: rope.length, below: 1.02 m }
  - { at: end, that: lift.translation, near: 1 m, within: 5 mm }
  - { always: hook.swingAngle, below: 22 deg }
  - { at: 1 s, that: bracket.force.y, near: 19.6 N, within: 0.1 N }
  - { from: 1 s, by: 1.5 s, that: bracket.broken }
  - { at: end, that: runner.translation, near: [0.3, 0, 0], within: 2 cm }
