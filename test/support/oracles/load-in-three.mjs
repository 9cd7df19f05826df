import { readFileSync } from 'node:fs';
import { GLTFLoader } from 'three/examples/jsm/loaders/GLTFLoader.js';
import glb from '../files/glb.js';

export function loadInThree(file) {
  // There is no browser here to decode images.
  const bytes = glb.editGlb(readFileSync(file), (json) => {
    for (const primitive of json.meshes?.flatMap((mesh) => mesh.primitives) ?? []) primitive.material = undefined;
  });
  return new GLTFLoader().parseAsync(new Uint8Array(bytes).buffer, '');
}
