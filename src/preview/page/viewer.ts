/** The scripts of a page: the compiled modules of browser/, and what they use of the installed three.js. */
import { readdir, readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { PACKAGE_ROOT } from '../../base/package-info';

export interface Modules {
  /** For an import map: each module's bare name, and a data: URL of its code. */
  readonly imports: Readonly<Record<string, string>>;
  readonly threeLicence: string;
}

/** Where browser/tsconfig.json puts them. */
const OWN_FOLDER = join(PACKAGE_ROOT, 'dist/page/browser');

const THREE_FILES = {
  three: 'build/three.module.js',
  'three.core.js': 'build/three.core.js',
  'three/addons/controls/OrbitControls.js': 'examples/jsm/controls/OrbitControls.js',
};

/** A data: URL has no folder, so imports of siblings become bare names. */
async function embed([name, path]: readonly [string, string]): Promise<[string, string]> {
  const code = (await readFile(path, 'utf8')).replaceAll(" from './", " from '");
  return [name, `data:text/javascript;base64,${Buffer.from(code).toString('base64')}`];
}

export async function readModules(): Promise<Modules> {
  const three = dirname(dirname(require.resolve('three')));
  const own = (await readdir(OWN_FOLDER)).filter((name) => name.endsWith('.js')).sort();
  const files = [
    ...Object.entries(THREE_FILES).map(([name, path]) => [name, join(three, path)] as const),
    ...own.map((name) => [name, join(OWN_FOLDER, name)] as const),
  ];
  return {
    imports: Object.fromEntries(await Promise.all(files.map(embed))),
    threeLicence: await readFile(join(three, 'LICENSE'), 'utf8'),
  };
}
