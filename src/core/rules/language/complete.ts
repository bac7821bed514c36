import { isShareName } from '../../episodes/shares';
import { METRIC_WORDS } from '../../episodes/words';
import { FUNCTIONS, functionNamed } from './catalogue';
import { BUILT_IN_NAMES, fieldOf } from './names';
import { printName, printSeries } from './print';
import { isSeasonal } from './seasons';
import type { Scope } from './tree';

export interface Completion {
  label: string;
  detail: string;
  info?: string;
  /** What to insert, if not the label. */
  apply?: string;
}

// Quoted text (perhaps still open), a word or number, or any other single sign.
const PIECE = /(["'`])(?:\\[^]?|(?!\1)[^\\])*(\1)?|[\p{L}\p{N}_.]+|\S/gu;
const WORD = /^[\p{L}\p{N}_.]/u;

const WINDOWS: Completion[] = [
  ...['5', '10', '30'].map((label) => ({ label, detail: 'episodes' })),
  { label: '5m', detail: 'five minutes' },
  { label: '1h', detail: 'an hour' },
  { label: '1d', detail: 'a day' },
];

const CYCLES: Completion[] = [
  { label: '1d', detail: 'a day' },
  { label: '1w', detail: 'a week' },
  { label: '1h', detail: 'an hour' },
  { label: '1', detail: 'episode' },
];

const CONNECTIVES: Completion[] = [
  { label: 'AND', detail: 'both', apply: 'AND ' },
  { label: 'OR', detail: 'either', apply: 'OR ' },
  { label: 'XOR', detail: 'exactly one', apply: 'XOR ' },
];

function values({ metrics = [] }: Scope): Completion[] {
  return [
    ...BUILT_IN_NAMES.map(({ short, label }) => ({ label: short, detail: label })),
    ...metrics
      .filter((name) => !fieldOf(name))
      .map((name) => ({
        label: name,
        detail: isShareName(name) ? METRIC_WORDS[name] : 'metric',
        apply: printName(name),
      })),
    ...FUNCTIONS.map(({ name, signature, summary, example }) => ({
      label: name,
      detail: signature,
      info: `${summary} Example: ${example}`,
      apply: `${name}(`,
    })),
    { label: 'NOT', detail: 'the opposite', apply: 'NOT ' },
  ];
}

function isKeyword(piece: string): boolean {
  return /^(and|or|xor|not)$/i.test(piece);
}

function endsValue(piece = ''): boolean {
  return /^[)%`]/.test(piece) || (WORD.test(piece) && !isKeyword(piece));
}

/** What may stand at the cursor, to replace the text from `from`. The editor filters the list. */
export function completionsAt(
  text: string,
  position: number,
  scope: Scope = {},
): { from: number; options: Completion[] } {
  const before = text.slice(0, position);
  const pieces = [...before.matchAll(PIECE)];
  const last = pieces.at(-1);
  const isOpenQuote = last?.[1] !== undefined && last[2] === undefined;
  const isTyping = last && before.endsWith(last[0]) && (isOpenQuote || WORD.test(last[0]));
  const from = isTyping ? pieces.pop()!.index : before.length;

  const openings: number[] = [];
  pieces.forEach(([piece], index) => {
    if (piece === '(') openings.push(index);
    if (piece === ')') openings.pop();
  });
  const opening = openings.at(-1) ?? -1;
  const caller = pieces[opening - 1]?.[0];
  if (endsValue(caller) && !functionNamed(caller!)) {
    const start = pieces[opening + 1]?.index ?? from;
    const quote = /["']/.test(before.charAt(start)) ? before.charAt(start) : '';
    const options = (scope.series ?? []).map((name) => {
      const apply = printSeries(name);
      // The label must start as the typed text does, or the editor would filter it out.
      return { label: quote + name, detail: 'series', apply };
    });
    return { from: start, options };
  }

  const previous = pieces.at(-1)?.[0];
  if (previous === ',') {
    const called = functionNamed(caller ?? '');
    return { from, options: called && isSeasonal(called.name) ? CYCLES : WINDOWS };
  }
  if (before.charAt(from) === '`') {
    const metrics = (scope.metrics ?? []).map((name) => ({
      label: `\`${name}`,
      detail: 'metric',
      apply: printName(name),
    }));
    return { from, options: metrics };
  }
  if (/[\d."']/.test(before.charAt(from))) return { from, options: [] };
  return { from, options: endsValue(previous) ? CONNECTIVES : values(scope) };
}
