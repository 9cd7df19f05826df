name: The ball passes both gates in order, and misses the pit
duration: 2 s
terrain:
  ground: { ground: 0 }
bodies:
  ball: { sphere: { radius: 0.2 }, mass: 1, position: [0, 0.2, 0], velocity: [3, 0, 0] }
  start: { box: { size: [0.2, 1, 2] }, sensor: true, position: [1, 0.6, 0] }
  finish: { box: { size: [0.2, 1, 2] }, sensor: true, position: [4, 0.6, 0] }
  pit: { box: { size: [1, 1, 1] }, sensor: true, position: [2, 0.6, 2] }
expect:
  - inOrder:
      - start.contains(ball)
      - { that: start.count, is: 0 }
      - finish.contains(ball)
    by: 1.5 s
  - never: pit.contains(ball)
