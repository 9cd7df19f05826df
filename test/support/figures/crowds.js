const { autoProfile, ModelInstance, Vec3 } = require('tumblebone');
const { loadMannequin } = require('../mannequins');
const { FRAME } = require('../numbers');

/** Fills itself in before the tests. `pebble` is a profile of one body, for tests that need many models. */
function useMannequin() {
  const kit = {
    at(...position) {
      const instance = new ModelInstance(kit.model);
      instance.place(position.length === 1 ? position[0] : position);
      return instance;
    },
  };
  beforeAll(async () => {
    kit.model = await loadMannequin();
    kit.profile = autoProfile(kit.model);
    kit.pebble = { ...kit.profile, bodies: [{ ...kit.profile.bodies[0], trims: [], ignores: [] }] };
  });
  return kit;
}

/** Returns a function that has its argument closed after the test. */
function useClosing() {
  const open = [];
  afterEach(() => {
    for (const each of open.splice(0)) each[Symbol.dispose]();
  });
  return (each) => {
    open.push(each);
    return each;
  };
}

function play(stepper, seconds, watch = () => {}) {
  for (let frame = 1; frame <= Math.round(seconds / FRAME); frame++) {
    stepper.evaluateFrame(1, FRAME);
    watch(frame * FRAME);
  }
}

function launch(ragdoll, velocity) {
  for (const body of ragdoll.bodies()) body.damping(0, 0).setLinearVelocity(velocity);
  return ragdoll;
}

function shift(ragdoll, ...by) {
  for (const body of ragdoll.bodies()) body.teleport(body.position().add(new Vec3(...by)));
}

const meets = (a, b) =>
  a
    .bodies()
    .some((body) => a.contacts(body).some((contact) => contact.touching() && b.bodies().includes(contact.other)));

module.exports = { useMannequin, useClosing, play, launch, shift, meets };
