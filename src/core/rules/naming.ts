import { formatSome, shorten } from '../text';
import { conditionInWords } from './language/english';
import { usesOf } from './language/names';
import { parse } from './language/parsing/parse';
import type { Tree } from './language/tree';
import type { Rule } from './rule';

const LONGEST = 60;

function inFull(tree: Tree): string {
  return conditionInWords(tree)
    .replace(/ is (?=above|below|at )/g, ' ')
    .replace(/\bthe (average) of\b/g, 'the $1')
    .replace(/\bthe usual (?:level of )?(.+?) for this time of (?:the )?(\w+)/g, 'usual $1 by $2')
    .replace(/ over the last (?=\d)/g, ' over ')
    .replace(/^(?:the|a) (\w)/, (_, initial: string) => initial.toUpperCase())
    .replace(
      /^(?:no|either|it|usual)(?= )/,
      (word) => word.charAt(0).toUpperCase() + word.slice(1),
    );
}

/** Says less and less until the name fits, since a cut one would end up as an alert's name. */
function wholeName(tree: Tree): string {
  const full = inFull(tree);
  const brief = full
    .replace(
      /(?<=^|[ (])([^ (]+) divided by usual \1 by \w+ (above|below|at \w+) ([\d.]+)(?= or | and |\)|$)/g,
      '$1 $2 $3 times usual',
    )
    .replace(/ against the (?:[\d,]+ )?\w+ before| over (?:[\d,]+|the last) \w+/g, '');
  const { names } = usesOf(tree);
  const lists = names.length > 0 ? [2, 1].map((most) => `Rule on ${formatSome(names, most)}`) : [];
  const fitting = [full, brief, ...lists].find((name) => [...name].length <= LONGEST);
  return shorten(fitting ?? 'Long condition', LONGEST);
}

/** A name that says what the condition does, such as "CI above 45%". Undefined if it has an error. */
export function nameFor(when: string): string | undefined {
  const parsed = parse(when);
  return parsed.ok ? wholeName(parsed.tree) : undefined;
}

/**
 * Whether the rule is named after its condition, with or without a number that keeps the name
 * unique. A name that the user typed is not, however much it looks so.
 */
export function isAutoNamed(saved: { rule: Rule; typedName?: string }): boolean {
  const { name, when } = saved.rule;
  const parsed = parse(when);
  if (!parsed.ok || name === saved.typedName) return false;
  // Earlier versions cut a long name off, and those names are still stored.
  return [wholeName(parsed.tree), shorten(inFull(parsed.tree), LONGEST)].some(
    (stem) => name.startsWith(stem) && /^(?: \(\d{1,3}\))*$/.test(name.slice(stem.length)),
  );
}
