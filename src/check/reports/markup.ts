import { printable } from '../../base/text';

/** For text and attributes of XML and HTML. XML cannot hold control characters or lone surrogates at all. */
export function escapeMarkup(text: string): string {
  return printable(text)
    .replace(/[\p{Cs}\ufffe\uffff]/gu, '\ufffd')
    .replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
