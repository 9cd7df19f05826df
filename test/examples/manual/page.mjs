/** A page as GitHub would show it: its code blocks, links and anchors. */
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import Slugger from 'github-slugger';
import { marked } from 'marked';
import { ROOT } from '../../support/environment.js';

const NOT_RUN = /^<!-- not run: (.+?) -->/s;
const ANCHOR = /<a (?:id|name)="([^"]+)"/g;

const plainText = (token) => token.tokens?.map(plainText).join('') ?? (token.type === 'html' ? '' : token.text);

function parse(path) {
  const text = readFileSync(resolve(ROOT, path), 'utf8');
  const [blocks, links, slugger] = [[], [], new Slugger()];
  const anchors = new Set(Array.from(text.matchAll(ANCHOR), ([, name]) => name));
  let [searched, excuse] = [0, undefined];
  marked.walkTokens(marked.lexer(text), (token) => {
    if (token.type === 'link' || token.type === 'image') links.push(token.href);
    if (token.type === 'heading') anchors.add(slugger.slug(plainText(token)));
    if (token.type === 'code') {
      const opening = text.indexOf('```', searched);
      searched = text.indexOf('```', opening + 3) + 3;
      const line = text.slice(0, opening).split('\n').length + 1;
      blocks.push({ language: token.lang ?? '', text: token.text, line, excuse });
    }
    if (token.type !== 'space') excuse = NOT_RUN.exec(token.raw)?.[1];
  });
  return { path, blocks, links, anchors };
}

const pages = new Map();

export function readPage(path) {
  if (!pages.has(path)) pages.set(path, parse(path));
  return pages.get(path);
}
