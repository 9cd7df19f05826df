import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { ROOT } from '../../support/environment.js';
import { readPage } from './page.mjs';

function leadsSomewhere(link, page) {
  const [file, anchor] = link.split('#').map(decodeURIComponent);
  const path = file === '' ? page.path : join(dirname(page.path), file);
  return existsSync(resolve(ROOT, path)) && (anchor === undefined || readPage(path).anchors.has(anchor));
}

/** Links to the web are not followed. */
export function brokenLinks(page) {
  return page.links
    .filter((link) => !/^https?:/.test(link) && !leadsSomewhere(link, page))
    .map((link) => `${page.path}: the link ${link} leads nowhere`);
}
