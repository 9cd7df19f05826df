export type { ClipChoice } from '../preview/clip-choice';
export {
  type ContactSheet,
  drawContactSheet,
  type PreviewOptions,
  type SheetCell,
  type SheetOptions,
} from '../preview/preview';
export type { PreviewView } from '../preview/stage';
