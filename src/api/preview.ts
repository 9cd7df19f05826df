export { borrowClips } from '../preview/borrow-clips';
export type { ClipChoice } from '../preview/clip-choice';
export {
  type ContactSheet,
  drawContactSheet,
  makeViewerPage,
  type PageOptions,
  type PreviewOptions,
  type SheetCell,
  type SheetOptions,
  type ViewerPage,
} from '../preview/preview';
export type { GroundLevel, PreviewView } from '../preview/stage';
