name: A puck slides as far as its friction allows, whichever way it is sent
duration: 2 s
sweep:
  friction: [0.3, 0.6]
  speed: { from: 1 m/s, to: 4 m/s, steps: 3 }
  heading: { from: 0, to: 360 deg, random: true }
  seeds: 2
terrain:
  ice: { ground: 0, friction: $friction }
bodies:
  puck:
    box: { size: [0.3, 0.04, 0.3] }
    friction: $friction
    position: [0, 0.02, 0]
    velocity: = $speed * [cos($heading), 0, sin($heading)]
expect:
  - at: end
    that: distance(puck.position, [0, 0.02, 0])
    near: = $speed^2 / (2 * $friction * 9.81 m/s^2)
    within: 3 cm
  - always: puck.kineticEnergy <= 1.001 * puck.mass * $speed^2 / 2
