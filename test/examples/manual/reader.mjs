/** What the manual's samples take their reader's game to have already. */
import { GenericRigidBody, loadModel, ModelInstance, RigidBodyWorld } from 'tumblebone';

export async function readersThings() {
  const world = new RigidBodyWorld({ historyLength: 30 });
  world.addGroundPlane();
  const [head, hair, crate, capsule] = [0, 1, 2, 3].map((x) => GenericRigidBody.sphere(0.3, 1).at(x, 0.3, 0));
  for (const body of [head, hair, crate, capsule]) world.add(body);
  const model = await loadModel('knight.glb');
  const instance = new ModelInstance(model);
  const [above, down] = [
    [2, 5, 0],
    [0, -1, 0],
  ];
  return {
    ...{ world, head, hair, crate, capsule, model, instance, dt: 1 / 60, tickThatTheClientSaw: 0 },
    ...{ eye: above, muzzle: above, pointer: above, target: above, direction: down, aim: down },
    ...{ root: [0.5, 0.3, 0], grip: [2, 0.6, 0], vertices: [0, 0, 0, 0, 0, 1, 1, 0, 0], indices: [0, 1, 2] },
    player: { position: [0, 0, 0], onGround: true, enemy: { position: [1, 0, 4], eyeHeight: 1.6 }, playSound() {} },
  };
}
