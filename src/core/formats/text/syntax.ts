/** Tells JSON from tables and plain lines, for episodes, prompt lists and incidents alike. */
import { parseLoosely } from './loose-json';

export const LINE_END = /\r\n?|\n/;
const JSON_START = /^\s*(\{|\[\s*([[\]{"'\d.-]|null|None|NaN|nan|$))/;

/** Parses a line of JSON Lines, which may end with a comma if it was copied out of a list. */
export function parseJsonLine(line: string): unknown {
  const text = line.trim();
  return parseLoosely(text.endsWith(',') ? text.slice(0, -1) : text);
}

/** In JSON Lines, the first two lines both start as a value, and one of them is a whole one. */
function isJsonLines(head: string): boolean {
  const [first = '', second = ''] = head.trimStart().split(/[\r\n]+/, 2);
  if (!/^[[{]/.test(first) || !/^\s*[[{]/.test(second)) return false;
  return (
    parseJsonLine(first) !== undefined ||
    (/^\{[^[]*[^[:\s]$/.test(first) && parseJsonLine(second) !== undefined)
  );
}

/** Judges an input by its start. Broken JSON counts as JSON, so that it gets JSON's errors. */
export function syntaxOf(head: string): 'json-lines' | 'json' | 'other' {
  if (isJsonLines(head)) return 'json-lines';
  return JSON_START.test(head) ? 'json' : 'other';
}

/** Returns the delimiter that Excel's `sep=;` line declares, or else those to try. */
export function delimitersFor(head: string): string[] {
  const declared = /^"?sep=(.)"?[,;\t]*[\r\n]/i.exec(head)?.[1];
  // The tab comes first, so that a single column falls to it and keeps its decimal commas.
  return declared ? [declared] : ['\t', ';', ',', '|'];
}
