export type { ClipChoice } from './clip-choice';
export type { GroundLevel, PreviewView } from './framing';
export type { Sceneries as PreviewSceneries } from './preview';
export {
  type ContactSheet,
  drawContactSheet,
  makeViewerPage,
  type PageOptions,
  type PreviewOptions,
  type PreviewScenery,
  type SheetCell,
  type SheetOptions,
  type ViewerPage,
} from './preview';
