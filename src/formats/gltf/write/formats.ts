import type { ClipFormat } from '../../clip-format';
import { unsupportedFile } from '../../file-errors';
import { writeAnimationGlb, writeModelGlb } from './glb';

export const GLB: ClipFormat = {
  endings: ['.glb'],
  encode: async (model, clips, { animationOnly, ownClips, onWarning }) =>
    animationOnly ? writeAnimationGlb(model, clips) : writeModelGlb(model, clips, ownClips, onWarning),
};

export const VRM: ClipFormat = {
  endings: ['.vrm'],
  check(model, _, { animationOnly }) {
    if (!model.getData()?.format.startsWith('VRM ')) {
      throw unsupportedFile('Only a VRM avatar can be written as .vrm. Write a .glb instead');
    }
    if (animationOnly) {
      throw unsupportedFile('A .vrm holds its avatar. For clips alone, write a .glb or .vrma');
    }
  },
  encode: GLB.encode,
};
