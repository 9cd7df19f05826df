// The API reference: a page for each room, and an index.

/** @typedef {import('./surface.mjs').Item} Item */

const NOTICE = '<!-- Written by `npm run api` from the comments in src/. Edit those. -->';

/** @param {string} code */
const asCode = (code) => (code.includes('`') ? `\`\` ${code} \`\`` : `\`${code}\``);

/** @param {Item} item */
const linkTo = ({ name, room }) => `[${name}](${room}.md#${name.toLowerCase()})`;

/** @param {import('./outline.mjs').Line} line @param {string} indent */
const bullet = ({ code, comment }, indent) => `${indent}- ${asCode(code)}${comment && ` — ${comment}`}`;

/** @param {Item} item @param {Item[]} exported */
function section({ name, isTypeOnly, outlines }, exported) {
  const paragraphs = outlines.flatMap(({ code, comment, members, bases }) => {
    const links = exported.filter((item) => bases.includes(item.name)).map(linkTo);
    const notes = [comment, isTypeOnly && 'Exported as a type.', links.length > 0 && `See also ${links.join(', ')}.`];
    return [
      asCode(code.replace(/( =|:)? (\{…\}|Readonly<\{…\}>)$/, '')),
      notes.filter(Boolean).join(' '),
      members.map((member) => bullet(member, '')).join('\n'),
    ];
  });
  return [`## ${name}`, ...paragraphs.filter(Boolean)].join('\n\n');
}

/** @param {Item[]} helpers */
function helpersSection(helpers) {
  const lines = helpers
    .flatMap(({ outlines }) => outlines)
    .flatMap((outline) => [bullet(outline, ''), ...outline.members.map((member) => bullet(member, '  '))]);
  return lines.length === 0 ? [] : ['## Named above, but not exported', lines.join('\n')];
}

/** @param {Item[]} items @returns {Map<string, string>} Each file's name and text. */
export function writeReference(items) {
  const exported = items.filter(({ entries }) => entries.length > 0);
  const index = [NOTICE, '# API reference', '[The API page](../api.md) has the conventions that hold throughout.'];
  const pages = new Map();
  for (const room of [...new Set(items.map((item) => item.room))].sort()) {
    const own = exported.filter((item) => item.room === room);
    const helpers = items.filter((item) => item.room === room && item.entries.length === 0);
    const entries = own[0].entries.filter((entry) => own.every((item) => item.entries.includes(entry)));
    const origin = `From ${entries.map(asCode).join(' or ')}. [The index](README.md) lists every name.`;
    const sections = own.map((item) => section(item, exported));
    pages.set(`${room}.md`, [NOTICE, `# Reference: ${room}`, origin, ...sections, ...helpersSection(helpers)]);
    index.push(`## [${room}](${room}.md)`, own.map(linkTo).join('\n'));
  }
  pages.set('README.md', index);
  return new Map([...pages].map(([file, paragraphs]) => [file, `${paragraphs.join('\n\n')}\n`]));
}
