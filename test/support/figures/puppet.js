/** A tiny model whose poses can be worked out by hand. */
const { KeyframeSampler, Model, ModelInstance, Quat, Skeleton, Vec3 } = require('tumblebone');

const BONES = [
  { name: 'root' },
  { name: 'spine', parent: 0, translation: [0, 1, 0] },
  { name: 'arm', parent: 1, translation: [1, 0, 0] },
  { name: 'hand', parent: 2, translation: [1, 0, 0] },
  { name: 'leg', parent: 0, translation: [0, -1, 0] },
];

const aboutZ = (degrees) => Quat.fromAxisAngle(new Vec3(0, 0, 1), (degrees * Math.PI) / 180);

function registerLine(model, name, bone, path, from, to, duration) {
  const { index } = model.getSkeleton().bone(bone);
  const keys = { times: Float32Array.of(0, duration), values: Float32Array.of(...from, ...to) };
  const channels = [{ bone: index, path, interpolation: 'LINEAR', ...keys }];
  model.getAnimations().register(name, KeyframeSampler, { duration, channels });
}

/** For 4 s, `east` moves the root along x and `north` along z, at `speed`. `wave` turns the arm by 90° in 1 s. */
function makePuppet({ bones = BONES, speed = 1, data = null } = {}) {
  const morphs = [{ name: 'smile' }, { name: 'blink', defaultWeight: 0.25 }];
  const model = new Model(new Skeleton(bones), [], data, { morphs, materialFrames: { face: 4 } });
  registerLine(model, 'east', 'root', 'translation', [0, 0, 0], [4 * speed, 0, 0], 4);
  registerLine(model, 'north', 'root', 'translation', [0, 0, 0], [0, 0, 4 * speed], 4);
  registerLine(model, 'wave', 'arm', 'rotation', aboutZ(0).toArray(), aboutZ(90).toArray(), 1);
  return model;
}

/** An instance, with short ways to run it and to read it. */
function puppetOf(model = makePuppet()) {
  const instance = new ModelInstance(model);
  const skeleton = instance.getSkeleton();
  return {
    instance,
    skeleton,
    posing: instance.getPosing(),
    run(...ticks) {
      for (const seconds of ticks) instance.animate(seconds);
      instance.evaluatePhysicsFrame(1, 0);
    },
    at: (bone) => skeleton.worldPosition(bone),
    degrees: (bone) => (skeleton.worldRotation(bone).toRotationVector().z * 180) / Math.PI,
  };
}

module.exports = { BONES, aboutZ, makePuppet, puppetOf };
