name: The ball bounces as it always has
duration: 1.5 s
terrain:
  ground: { ground: 0 }
bodies:
  ball: { sphere: { radius: 0.1 }, restitution: 0.6, position: [0, 1, 0], velocity: [1, 0, 0] }
baseline:
  every: 0.25 s
  track:
    ball.position: 3 cm
    ball.velocity.x: 1 cm/s
