/** What the public API shows of a world, as plain data. */
function describeWorld(world) {
  const described = {
    tick: world.tick(),
    settings: [world.simulationHertz(), world.substepCount(), world.gravity(), world.interpolationAlpha()],
    bodies: world.bodies().map((body) => ({
      definition: [body.id(), body.type(), body.tag(), body.layer(), body.mass(), body.friction(), body.sensor()],
      shapes: body.collisionShapes().map(({ type }) => type),
      state: [body.position(), body.rotation(), body.linearVelocity(), body.angularVelocity(), world.awake(body)],
      impulses: world.contacts(body).map((contact) => contact.totalNormalImpulse),
    })),
    colliders: world.colliders().map((collider) => [collider.id(), collider.tag(), collider.friction()]),
    joints: [...world.joints(), ...world.physicsJoints()].map((joint) => [
      joint.constructor.name,
      joint.id(),
      joint.load(),
    ]),
    dragCount: world.drags().length,
    cellCounts: world.environmentMeshes().map((mesh) => mesh.cellCount()),
  };
  return JSON.parse(JSON.stringify(described));
}

module.exports = { describeWorld };
