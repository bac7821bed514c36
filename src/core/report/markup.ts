import { harmless } from '../harmless';

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

/**
 * Makes text safe in an element or a quoted attribute, of HTML or of XML 1.0. XML cannot hold
 * control characters, half a surrogate pair or U+FFFE and U+FFFF, even escaped.
 */
export function escapeMarkup(text: string): string {
  return text
    .replace(/\r\n/g, '\n')
    .replace(/[^\n\t]+/g, harmless)
    .replace(/[\p{Cs}\ufffe\uffff]/gu, '\ufffd')
    .replace(/[&<>"]/g, (character) => ENTITIES[character]!);
}
