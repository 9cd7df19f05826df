/** A page's script: browser/ and what it uses of three.js, as scripts/bundle-page.mjs joined them. */
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../../base/package-info';

export interface Viewer {
  /** A data: URL, so that nothing in the code can be taken for markup. */
  readonly scriptUrl: string;
  readonly threeLicence: string;
}

const FOLDER = join(PACKAGE_ROOT, 'dist/page');

export async function readViewer(): Promise<Viewer> {
  return {
    scriptUrl: `data:text/javascript;base64,${await readFile(join(FOLDER, 'viewer.js'), 'base64')}`,
    threeLicence: await readFile(join(FOLDER, 'three.LICENSE'), 'utf8'),
  };
}
