import { readFileSync } from 'node:fs';
import { type AnimationClip, AnimationMixer, type Object3D, REVISION } from 'three';
import { GLTFLoader } from 'three/examples/jsm/loaders/GLTFLoader.js';
import { type Animator, type Crowd, FRAME_SECONDS, MODEL_FILE, startTimes } from './scene.js';

/** There is no browser here to decode images. */
const withoutTextures = (): object => ({ name: 'no textures', loadTexture: async () => null });

/** A skinned mesh would also invert its own matrix in every frame. */
function dropMeshes(scene: Object3D): void {
  const meshes: Object3D[] = [];
  scene.traverse((object) => object.isMesh && meshes.push(object));
  for (const mesh of meshes) mesh.removeFromParent();
}

/** Poses the skeleton once by the tracks that never change, and leaves only the others for the mixer. */
function trim(skeleton: Object3D, clip: AnimationClip): { skeleton: Object3D; clip: AnimationClip } {
  const trimmed = { skeleton: skeleton.clone(), clip: clip.clone() };
  const mixer = new AnimationMixer(trimmed.skeleton);
  mixer.clipAction(clip).play();
  mixer.update(0);
  trimmed.clip.tracks = clip.tracks.filter((track) =>
    track.values.some((value, i) => value !== track.values[i % track.getValueSize()]),
  );
  return trimmed;
}

function crowdOf({ skeleton, clip }: { skeleton: Object3D; clip: AnimationClip }): Crowd {
  const characters = startTimes().map((seconds) => {
    const root = skeleton.clone();
    const mixer = new AnimationMixer(root);
    mixer.clipAction(clip).play();
    return { root, mixer: mixer.update(seconds) };
  });
  return {
    frame() {
      for (let i = 0; i < characters.length; i++) {
        characters[i].mixer.update(FRAME_SECONDS);
        characters[i].root.updateMatrixWorld();
      }
    },
    matrixOf: (character, joint) => characters[character].root.getObjectByName(joint)?.matrixWorld.elements ?? [],
  };
}

export async function threeAnimators(): Promise<Animator[]> {
  const bytes = new Uint8Array(readFileSync(MODEL_FILE));
  const { scene, animations } = await new GLTFLoader().register(withoutTextures).parseAsync(bytes.buffer, '');
  dropMeshes(scene);
  const clipOf = (name: string): AnimationClip => animations.filter((clip) => clip.name === name)[0].optimize();
  return [
    { name: `three.js r${REVISION}`, isPeer: true, crowd: (name) => crowdOf({ skeleton: scene, clip: clipOf(name) }) },
    { name: `three.js r${REVISION}, trimmed`, isPeer: true, crowd: (name) => crowdOf(trim(scene, clipOf(name))) },
  ];
}
