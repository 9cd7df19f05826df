const { BodyShape, Cloth, GenericRigidBody: Body } = require('tumblebone');

/** Small sheets that use every feature, and bodies that do not depend on the engine. It uses no trigonometry. */
function hangSheets(world) {
  const at = (x, y, z) => world.origin().add({ x, y, z });
  const ghost = Body.sphere(0.3, 0).at(at(0, 1.5, 0));
  world.addGroundPlane(at(0, 0, 0).y);
  for (const body of [ghost, Body.box([0.2, 0.2, 0.2], 0).at(at(3, 0.2, 0))]) world.add(body);
  world.addStaticCollider([new BodyShape.Mesh([3.2, 0, -1, 3.2, 0, 1, 3.6, 0.5, 0], [0, 1, 2])], 0.8, 0, at(0, 0, 0));
  Cloth.setWind(world, [3, 0, 1], 0.5);

  const limits = { backstop: 0.02, swingTop: 0.03, swingBottom: 0.4 };
  const cape = new Cloth(world, { width: 0.6, height: 1, detail: 0.1, ...limits }, { position: at(0, 2, 0) });
  cape.ignore(ghost);
  cape.addCapsule('左足', 'foot', 0.1);
  cape.setSwingScale(0.8);
  cape.pin({ position: at(0.05, 2, 0), rotation: [0, 0.28, 0, 0.96] });
  cape.follow({ anchorTransform: (name) => ({ position: at(0, name === 'foot' ? 1 : 1.4, 0.05) }) });
  const flag = new Cloth(world, { width: 0.9, height: 0.5, pin: 'left', detail: 0.1 }, { position: at(-3, 2, 0) });
  const tipped = { position: at(2.5, 0.7, -0.5), rotation: [-0.6, 0, 0, 0.8] };
  const tarp = new Cloth(world, { width: 1, height: 0.9, pin: 'none', weight: 3, detail: 0.1 }, tipped);
  return { cape, flag, tarp };
}

module.exports = { hangSheets };
