// Prints where three.js puts every node: node play-in-three.mjs SHARES FILE...
// The result is, for each file and clip, the world matrices at each share of the clip's duration.
// It is a program of its own because three.js is an ES module, which jest does not load by default.
import { AnimationMixer, LoopOnce } from 'three';
import { loadInThree } from './load-in-three.mjs';

const [shares, ...files] = process.argv.slice(2);

async function play(file) {
  const { scene, animations, parser } = await loadInThree(file);
  const nodes = await parser.getDependencies('node');
  return animations.map((clip) =>
    JSON.parse(shares).map((share) => {
      const mixer = new AnimationMixer(scene);
      Object.assign(mixer.clipAction(clip), { loop: LoopOnce, clampWhenFinished: true }).play();
      mixer.setTime(share * clip.duration);
      scene.updateMatrixWorld(true);
      const matrices = nodes.map((node) => node.matrixWorld.toArray());
      mixer.stopAllAction();
      return matrices;
    }),
  );
}

console.log(JSON.stringify(await Promise.all(files.map(play))));
