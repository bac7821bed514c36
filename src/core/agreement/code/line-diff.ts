/** Shows where two versions of some code part, line by line. */
import { diffArrays } from 'diff';
import type { Syntax } from './syntax';
import { tokensOf } from './tokens';

export interface DiffLine {
  /** A `gap` stands for lines that are left out. */
  change: 'same' | 'removed' | 'added' | 'gap';
  text: string;
}

const CONTEXT = 2;
const MOST_LINES = 200;
const LONGEST_LINE = 500;
const GAP: DiffLine = { change: 'gap', text: '' };

/** Lines that hold only a comment are left out, and lines are matched by their tokens. */
function linesOf(code: string, syntax: Syntax): { text: string; key: string }[] {
  return code.split('\n').flatMap((text) => {
    const key = tokensOf(text, syntax).join('\0');
    return key ? { text: text.slice(0, LONGEST_LINE), key } : [];
  });
}

export function lineDiff(first: string, second: string, syntax: Syntax): DiffLine[] {
  const [before, after] = [linesOf(first, syntax), linesOf(second, syntax)];
  const diffBy = (
    part: 'key' | 'text',
  ): { value: typeof before; added: boolean; removed: boolean }[] =>
    diffArrays(before, after, {
      comparator: (a, b) => a[part] === b[part],
      maxEditLength: MOST_LINES,
    }) ?? [
      { value: before.slice(0, MOST_LINES / 2), added: false, removed: true },
      { value: after.slice(0, MOST_LINES / 2), added: true, removed: false },
    ];
  const byTokens = diffBy('key');
  // Where no line's tokens differ, it is the indentation that does.
  const changes = byTokens.some(({ added, removed }) => added || removed)
    ? byTokens
    : diffBy('text');
  const lines = changes.flatMap(({ value, added, removed }) =>
    value.map(({ text }): DiffLine => ({
      text,
      change: added ? 'added' : removed ? 'removed' : 'same',
    })),
  );
  const isNearChange = (index: number): boolean =>
    lines
      .slice(Math.max(0, index - CONTEXT), index + CONTEXT + 1)
      .some(({ change }) => change !== 'same');
  const shown = lines
    .map((line, index) => (isNearChange(index) ? line : GAP))
    .filter((line, index, all) => line !== GAP || all[index - 1] !== GAP);
  return shown.length > MOST_LINES ? [...shown.slice(0, MOST_LINES), GAP] : shown;
}
