// Each scene runs on both engines. They must agree with each other, and with the formula, within the tolerance that
// docs/engines.md states.
const {
  BallJoint,
  BodyShape,
  DistanceJoint,
  GenericRigidBody: Body,
  PrismaticJoint,
  Quat,
  RevoluteJoint,
  RigidBodyWorld,
  Vec3,
  WeldJoint,
} = require('tumblebone');
const { GRAVITY, STEP, hasEngine, run } = require('../support/engines');

// Each gives the tolerance for a value of that size.
const MILLIMETRE = () => 0.001;
const SLOP = () => 0.005; // the overlap that Box3D lets stand
const MESH_SLOP = () => 0.006; // Box3D holds bodies 5 mm clear of a mesh
const HALF_DEGREE = () => Math.PI / 360;
const percent = (share) => (size) => (size * share) / 100;

const describeWithBox3D = hasEngine('box3d') ? describe : describe.skip;

function measureOn(engine, scene) {
  const world = RigidBodyWorld.create({ engine });
  world.setSleepingEnabled(false);
  const add = (item) => world.add(item) && item;
  try {
    const result = scene({ world, add });
    return result.toArray?.() ?? [result].flat();
  } finally {
    world.close();
  }
}

function agree(title, formula, toleranceFor, scene) {
  test(title, () => {
    const expected = formula.toArray?.() ?? [formula].flat();
    const tolerance = toleranceFor(Math.hypot(...expected));
    const [embedded, box3d] = [measureOn('embedded', scene), measureOn('box3d', scene)];
    expect(box3d).toBeNear(expected, tolerance);
    expect(embedded).toBeNear(expected, tolerance);
    expect(embedded).toBeNear(box3d, tolerance);
  });
}

/** The mean time between the upward crossings of zero. */
function periodOf(world, seconds, read) {
  const crossings = [];
  let before = read();
  run(world, seconds, (time) => {
    const now = read();
    if (before < 0 && now >= 0) crossings.push(time - (STEP * now) / (now - before));
    before = now;
  });
  return (crossings.at(-1) - crossings[0]) / (crossings.length - 1);
}

const cube = (mass = 1) => Body.box([0.5, 0.5, 0.5], mass);
const SKEW = new Vec3(1, 2, 3).normalize();

describeWithBox3D('the engines agree on free bodies', () => {
  // Each substep changes the velocity first, which adds half a substep to the fall.
  agree('free fall', [3, 4 - (GRAVITY * (1 + STEP / 4)) / 2, 0], MILLIMETRE, ({ world, add }) => {
    const ball = add(Body.sphere(0.5, 1).setLinearVelocity([3, 4, 0]));
    run(world, 1);
    return ball.position();
  });

  agree('a force, after a change of mass', [0.1, 0, 0], percent(0.1), ({ world, add }) => {
    const ball = add(Body.sphere(0.5, 5).gravityScale(0)).mass(1);
    world.applyForce(ball, [12, 0, 0]);
    run(world, 0.5);
    return ball.linearVelocity();
  });

  agree('an impulse against locked axes', [0, 0, 1, 0, 6, 0], percent(0.1), ({ world, add }) => {
    const box = add(cube()).lockPosition(true, true, false).lockRotation(true, true, true);
    box.lockRotation(true, false, true);
    world.applyImpulse(box, [1, 1, 1]);
    world.applyAngularImpulse(box, [1, 1, 1]);
    run(world, 0.5);
    return [...box.linearVelocity().toArray(), ...box.angularVelocity().toArray()];
  });
});

describeWithBox3D('the engines agree on contacts', () => {
  const SLOPE = 0.5;
  const slide = (friction) => (scene) => {
    const tilt = Quat.fromAxisAngle(Vec3.Z, SLOPE);
    const normal = tilt.rotate(Vec3.Y);
    scene.world.addPlaneCollider(normal, 0, friction);
    const box = scene.add(Body.box([0.5, 0.1, 0.5], 1).friction(friction).teleport(normal.scale(0.1), tilt));
    run(scene.world, 1);
    return box.position().distanceTo(normal.scale(0.1));
  };
  agree('sliding down a slope', (GRAVITY * (Math.sin(SLOPE) - 0.3 * Math.cos(SLOPE))) / 2, percent(1), slide(0.3));
  agree('sticking on a slope', 0, MILLIMETRE, slide(0.6));

  // An impact can fall anywhere in a step, which is up to 1.3% of this fall's time.
  agree('bounce height', 2 * 0.8 ** 2, percent(3), ({ world, add }) => {
    world.addGroundPlane();
    const ball = add(Body.sphere(0.5, 1).restitution(0.8).at(0, 2.5, 0));
    run(world, 0.7);
    let highest = 0;
    run(world, 0.8, () => {
      highest = Math.max(highest, ball.position().y - 0.5);
    });
    return highest;
  });

  const collide = (restitution) => (scene) => {
    scene.world.setGravity([0, 0, 0]);
    const light = scene.add(Body.sphere(0.5, 1).restitution(restitution).setLinearVelocity([4, 0, 0]));
    const heavy = scene.add(Body.sphere(0.5, 3).at(2, 0, 0));
    run(scene.world, 1);
    return [light.linearVelocity().x, heavy.linearVelocity().x];
  };
  agree('momentum in a dead collision', [1, 1], percent(0.1), collide(0));
  agree('momentum in an elastic collision', [-2, 2], percent(0.1), collide(1));

  const impulseOn = (world, body) => world.contacts(body).reduce((sum, each) => sum + each.totalNormalImpulse, 0);
  agree('the impulse that holds a box up', 3 * GRAVITY * STEP, percent(1), ({ world, add }) => {
    world.addGroundPlane();
    const box = add(cube(3).at(0, 0.5, 0));
    run(world, 1);
    return impulseOn(world, box);
  });

  agree('the impulse of an impact', 3 * 5 * 1.5, percent(1), ({ world, add }) => {
    world.addGroundPlane();
    const ball = add(Body.sphere(0.5, 3).gravityScale(0).restitution(0.5).at(0, 1, 0).setLinearVelocity([0, -5, 0]));
    let total = 0;
    run(world, 0.5, () => {
      total += impulseOn(world, ball);
    });
    return total;
  });

  agree('a contact point and its normal', [1, 0, 2, 0, 1, 0], SLOP, ({ world, add }) => {
    world.addGroundPlane();
    const ball = add(Body.sphere(0.5, 1).at(1, 0.5, 2));
    run(world, 0.5);
    return world.contacts(ball).flatMap(({ point, normal }) => [...point.toArray(), ...normal.toArray()]);
  });

  agree('a fast ball against a thin moving plate', [45, 45], percent(0.1), ({ world, add }) => {
    world.setGravity([0, 0, 0]);
    const ball = add(Body.sphere(0.05, 1).continuous(true).setLinearVelocity([90, 0, 0]));
    const plate = add(Body.box([0.01, 1, 1], 1).at(2, 0, 0));
    run(world, 0.1);
    return [ball.linearVelocity().x, plate.linearVelocity().x];
  });
});

describeWithBox3D('the engines agree on joints', () => {
  const AMPLITUDE = 0.1;
  const pendulum = 2 * Math.PI * Math.sqrt((1 + 0.4 * 0.1 ** 2) / GRAVITY) * (1 + AMPLITUDE ** 2 / 16);
  for (const [name, Joint] of Object.entries({ BallJoint, RevoluteJoint })) {
    agree(`a pendulum's period on a ${name}`, pendulum, percent(0.1), ({ world, add }) => {
      const bob = add(Body.sphere(0.1, 1).at(Math.sin(AMPLITUDE), -Math.cos(AMPLITUDE), 0));
      add(Joint.between(null, bob).anchor([0, 0, 0]).build());
      return periodOf(world, 7, () => bob.position().x);
    });
  }

  // Each holds a weightless ball of 2 kg and 0.2 kg m² to the world, along or about SKEW.
  const AXES = {
    hinge: { isAngle: true, on: (ball) => RevoluteJoint.between(null, ball).hingeAxis(SKEW), read: 'angle' },
    slider: { on: (ball) => PrismaticJoint.between(null, ball).slideAxis(SKEW), read: 'translation' },
    distance: {
      on: (ball) => DistanceJoint.between(null, ball).anchors(SKEW.scale(-2), Vec3.ZERO).spring(true, 0, 0),
      read: 'length',
      zero: 2,
    },
  };
  for (const [name, { isAngle, on, read, zero = 0 }] of Object.entries(AXES)) {
    const rig = ({ add }, tune) => {
      const ball = add(Body.sphere(0.5, 2).gravityScale(0));
      const joint = add(tune(on(ball)).build());
      const speed = () => (isAngle ? ball.angularVelocity() : ball.linearVelocity()).dot(SKEW);
      return { joint, speed, coordinate: () => joint[read]() - zero };
    };

    agree(`a ${name} spring's period`, 0.5, percent(0.1), (scene) => {
      const { coordinate } = rig(scene, (joint) => joint.spring(true, 2, 0, zero + 0.3));
      return periodOf(scene.world, 3, () => coordinate() - 0.3);
    });

    agree(`a ${name} motor's speed, set late`, -1.5, percent(0.1), (scene) => {
      const { joint, speed } = rig(scene, (builder) => builder);
      joint.setMotor(true, -1.5, 100);
      run(scene.world, 0.5);
      return speed();
    });

    agree(`a ${name} motor's greatest effort`, isAngle ? 2.5 : 0.25, percent(0.1), (scene) => {
      const { speed } = rig(scene, (joint) => joint.motor(true, 100, 1));
      run(scene.world, 0.5);
      return speed();
    });

    agree(`a ${name}'s limits from both sides`, [0.5, -0.3], isAngle ? HALF_DEGREE : MILLIMETRE, (scene) => {
      const { joint, coordinate } = rig(scene, (builder) => builder.limits(true, zero - 0.3, zero + 0.5));
      return [2, -2].map((speed) => {
        joint.setMotor(true, speed, 5);
        run(scene.world, 2);
        return coordinate();
      });
    });
  }

  agree("a ball joint's cone and twist limits", [0.4, 0.5, -0.3], HALF_DEGREE, ({ world, add }) => {
    const ball = add(Body.sphere(0.5, 2).gravityScale(0).damping(0, 5));
    const joint = add(BallJoint.between(null, ball).twistAxis(Vec3.Y).swingLimit(0.4).twistLimits(-0.3, 0.5).build());
    const turnedBy = (torque) => {
      ball.teleport(Vec3.ZERO, Quat.IDENTITY);
      run(world, 2, () => world.applyTorque(ball, torque));
      return joint;
    };
    return [turnedBy([1, 0, 0]).swingAngle(), turnedBy([0, 1, 0]).twistAngle(), turnedBy([0, -1, 0]).twistAngle()];
  });

  for (const anchorHertz of [0, 5]) {
    agree(`a ball joint's spring, with ${anchorHertz} Hz at the anchor`, [0.6, 0], HALF_DEGREE, ({ world, add }) => {
      const ball = add(Body.sphere(0.5, 2).gravityScale(0));
      const joint = add(BallJoint.between(null, ball).twistAxis(SKEW).build());
      joint.setLinearSpring(anchorHertz, 1).setSpring(true, 3, 1, Quat.fromAxisAngle(Vec3.X, 0.6));
      run(world, 2);
      return [joint.swingAngle(), joint.twistAngle()];
    });
  }

  for (const [name, Joint] of Object.entries({ BallJoint, WeldJoint })) {
    agree(`the sag of a soft ${name}`, -GRAVITY / (4 * Math.PI) ** 2, MILLIMETRE, ({ world, add }) => {
      const ball = add(Body.sphere(0.5, 2));
      add(Joint.between(null, ball).linearSpring(2, 1).build());
      run(world, 2);
      return ball.position().y;
    });
  }

  // Each holds a ball at the end of an arm, from a post that is turned so that no two frames are alike.
  const HOLDS = {
    weld: (post, ball) => WeldJoint.between(post, ball),
    'hinge at its limit': (post, ball) => RevoluteJoint.between(post, ball).hingeAxis([3, 2, -1]).limits(true, 0, 0),
    'hinge by its motor': (post, ball) => RevoluteJoint.between(post, ball).hingeAxis([3, 2, -1]).motor(true, 0, 99),
    slider: (post, ball) => PrismaticJoint.between(post, ball).slideAxis(SKEW).limits(true, 0, 0),
    'ball joint by friction': (post, ball) => BallJoint.between(post, ball).friction(99),
    'ball joint at its cone': (post, ball) => BallJoint.between(post, ball).twistAxis([3, 0, 4]).swingLimit(0.005),
  };
  for (const [name, hold] of Object.entries(HOLDS)) {
    const load = [0, GRAVITY, 0, -0.4 * GRAVITY, 0, 0.3 * GRAVITY];
    agree(`the load on a ${name}`, load, percent(1), ({ world, add }) => {
      const post = add(Body.sphere(0.1, 0).teleport([0, 1, 0], Quat.fromAxisAngle(SKEW, 1)));
      const ball = add(Body.sphere(1, 1).at(0.3, 0, 0.4).damping(2, 2));
      const joint = add(hold(post, ball).anchor(Vec3.ZERO).build());
      run(world, 1);
      const { force, torque } = joint.load();
      return [...force.toArray(), ...torque.toArray()];
    });
  }
});

describeWithBox3D('the engines agree on hulls and meshes', () => {
  const ring = (sides, radius, y) =>
    Array.from({ length: sides }, (_, i) => (2 * Math.PI * i) / sides).map((a) => [
      radius * Math.cos(a),
      y,
      radius * Math.sin(a),
    ]);
  const RESTING = {
    'a cylinder': [0.5, () => Body.cylinder(0.4, 1, 1)],
    'a pyramid': [0.2, () => Body.hull([...ring(4, 0.5, -0.2), [0, 0.6, 0]], 1)],
    'a hull with too many edges for Box3D': [0.3, () => Body.hull([...ring(31, 0.5, -0.3), ...ring(32, 0.4, 0.3)], 1)],
    'a flat hull': [0, () => Body.hull(ring(5, 0.5, 0), 1)],
    'a needle of a hull': [0, () => Body.hull([...ring(9, 1e-4, 0), [-3, 0, -2], [3, 1e-4, 2]], 1)],
  };
  for (const [name, [height, make]] of Object.entries(RESTING)) {
    agree(`${name} at rest`, [0, height, 0], SLOP, ({ world, add }) => {
      world.addGroundPlane();
      const body = add(make().friction(0.8)).at(0, height + 0.02, 0);
      run(world, 1);
      return body.position();
    });
  }

  const field = (world, heightAt) => {
    const heights = Array.from({ length: 21 * 21 }, (_, i) => heightAt((i % 21) - 10));
    world.addStaticCollider(new BodyShape.HeightField(heights, 21, 21, 1, [-10, 0, -10]));
  };
  const CROSSING = { box: cube, ball: () => Body.sphere(0.5, 1), cylinder: () => Body.cylinder(0.5, 1, 1) };
  for (const [name, make] of Object.entries(CROSSING)) {
    agree(`a ${name} sliding over a mesh's seams`, [6, 0.5, 2], MESH_SLOP, ({ world, add }) => {
      field(world, () => 0);
      const body = add(make().at(0, 0.5, 0).setLinearVelocity([3, 0, 1]));
      run(world, 2);
      return body.position();
    });
  }

  const slope = Math.atan(0.2);
  agree('a ball rolling down a mesh', (5 / 7) * GRAVITY * Math.sin(slope) * 2, percent(1), ({ world, add }) => {
    field(world, (x) => 0.2 * x);
    const ball = add(Body.sphere(0.5, 1).friction(0.8)).at(0.3, 0.06 + 0.5 / Math.cos(slope), 0.4);
    run(world, 2);
    return ball.linearVelocity().length();
  });
});
