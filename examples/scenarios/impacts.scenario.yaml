name: A rubber ball bounces, and a parcel is set down gently
duration: 1.5 s
terrain:
  ground: { ground: 0 }
bodies:
  ball: { sphere: { radius: 0.1 }, restitution: 0.7, position: [0, 1.1, 0] }
  parcel: { box: { size: [0.4, 0.2, 0.4] }, position: [2, 0.13, 0] }
expect:
  - { at: end, that: ball.impacts(ground), is: 2 }
  - { at: end, that: ball.impactSpeed(ground), near: 4.4 m/s, within: 0.1 m/s }
  - { by: 0.6 s, that: ground.contactsEnded(ball), is: 1 }
  - { by: 0.2 s, that: parcel.contactsBegun(ground), is: 1 }
  - { always: parcel.impacts(ground), is: 0 }
