import { loadModel, type Model } from 'tumblebone';
import { type Animator, MODEL_FILE } from './scene.js';
import { threeAnimators } from './three-crowd.js';
import { tumbleboneAnimator } from './tumblebone-crowd.js';

/** Ours comes first, and then three.js as the file gives it, which is the reference for errors. */
export async function loadAnimators(): Promise<{ model: Model; animators: Animator[] }> {
  const model = await loadModel(MODEL_FILE);
  return { model, animators: [tumbleboneAnimator(model), ...(await threeAnimators())] };
}
