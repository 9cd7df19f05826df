name: A rally car jumps a ramp, brakes, and reverses round a corner
duration: 11 s
terrain:
  gravel: { ground: 0 }
bodies:
  shell: { box: { size: [1.8, 0.8, 4] }, mass: 1300 kg, position: [0, 1.5, 0] }
  ramp: { box: { size: [5, 0.4, 8] }, type: static, position: [0, 0.45, -24], rotation: [10 deg, 0, 0] }
vehicles:
  car:
    chassis: shell
    wheelbase: 2.6
    track: 1.6
    wheelHeight: -0.3
    wheelRadius: 0.38
    suspensionTravel: 0.3
    drivenWheels: all
    maxTorque: 700 N m
    redlineRpm: 7500
    steeringLock: 32 deg
    grip: 0.8
    suspensionHertz: 1.5
    suspensionDampingRatio: 0.5
actions:
  - { at: 1.5 s, on: car, drive: { throttle: 1 } }
  - { at: 5.5 s, on: car, drive: { throttle: -1 } }
  - { at: 9 s, on: car, drive: { throttle: -0.3, steer: 1 } }
expect:
  - { at: 1.5 s, that: car.position.y, near: 0.83 m, within: 1 cm }
  # The tyres, not the engine, set the pace: 0.8 g for two seconds.
  - { at: 3.5 s, that: car.speed, near: 15.7 m/s, within: 1 m/s }
  - { by: 5 s, that: car.wheel(0).on(ramp) }
  - { at: 4.7 s, that: car.wheelsOnGround == 0 }
  - { always: car.tilt < 25 deg }
  - { at: end, that: car.gear == -1 and car.speed < -3 m/s }
  - { at: end, that: car.position.x > 1 m and car.wheelsOnGround == 4 }
