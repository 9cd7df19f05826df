import { copyFileSync } from 'node:fs';
import { build } from 'rolldown';

/** Joins the viewer page's compiled modules and what they use of three.js, so that users need not install all of it. */
export async function bundlePage() {
  await build({
    input: 'dist/page/browser/main.js',
    platform: 'browser',
    output: { file: 'dist/page/viewer.js', format: 'esm', minify: true },
  });
  copyFileSync('node_modules/three/LICENSE', 'dist/page/three.LICENSE');
}
