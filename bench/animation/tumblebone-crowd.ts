import { type Model, ModelInstance } from 'tumblebone';
import { type Animator, type Crowd, FRAME_SECONDS, startTimes } from './scene.js';

function crowdOf(model: Model, clip: string): Crowd {
  const instances = startTimes().map((seconds) => {
    const instance = new ModelInstance(model);
    instance.getPosing().play(clip, true);
    instance.animate(seconds);
    return instance;
  });
  return {
    frame() {
      for (let i = 0; i < instances.length; i++) {
        instances[i].animate(FRAME_SECONDS);
        instances[i].evaluatePhysicsFrame(1, FRAME_SECONDS);
      }
    },
    matrixOf(character, joint) {
      const at = 16 * (model.getSkeleton().bone(joint)?.index ?? Number.NaN);
      return instances[character].getSkeleton().world.subarray(at, at + 16);
    },
  };
}

export function tumbleboneAnimator(model: Model): Animator {
  return { name: 'tumblebone', isPeer: false, crowd: (clip) => crowdOf(model, clip) };
}
