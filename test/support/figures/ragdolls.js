const { Vec3 } = require('tumblebone');
const { centroidOf } = require('../../../dist/src/ragdoll/profile/shape-geometry');

const centerOf = (body) => body.toWorldPoint(centroidOf(body.collisionShapes()));
const totalMassOf = (ragdoll) => ragdoll.bodies().reduce((sum, body) => sum + body.mass(), 0);
const sumByMass = (ragdoll, measure) =>
  ragdoll.bodies().reduce((sum, body) => sum.addScaled(measure(body), body.mass()), new Vec3());
const meanByMass = (ragdoll, measure) => sumByMass(ragdoll, measure).scale(1 / totalMassOf(ragdoll));
const momentumOf = (ragdoll) => sumByMass(ragdoll, (body) => body.linearVelocity());

module.exports = { centerOf, totalMassOf, meanByMass, momentumOf };
