import { shorten } from '../text';
import { conditionInWords } from './language/english';
import { parse } from './language/parse';
import type { Rule } from './rule';

const LONGEST = 60;

/** A name that says what the condition does, such as "CI above 45%". Undefined if it has an error. */
export function nameFor(when: string): string | undefined {
  const parsed = parse(when);
  if (!parsed.ok) return undefined;
  const name = conditionInWords(parsed.tree)
    .replace(/ is (?=above|below|at )/g, ' ')
    .replace(/\bthe (average) of\b/g, 'the $1')
    .replace(/\bthe usual (?:level of )?(.+?) for this time of (?:the )?(\w+)/g, 'usual $1 by $2')
    .replace(/ over the last (?=\d)/g, ' over ')
    .replace(/^(?:the|a) (\w)/, (_, initial: string) => initial.toUpperCase())
    .replace(
      /^(?:no|either|it|usual)(?= )/,
      (word) => word.charAt(0).toUpperCase() + word.slice(1),
    );
  return shorten(name, LONGEST);
}

/**
 * Whether the rule is named after its condition, with or without a number that keeps the name
 * unique. A name that the user typed is not, however much it looks so.
 */
export function isAutoNamed(saved: { rule: Rule; typedName?: string }): boolean {
  const { name, when } = saved.rule;
  const stem = nameFor(when);
  if (stem === undefined || name === saved.typedName || !name.startsWith(stem)) return false;
  return /^(?: \(\d{1,3}\))*$/.test(name.slice(stem.length));
}
