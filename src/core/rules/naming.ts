import { shorten } from '../text';
import { conditionInWords } from './language/english';
import { parse } from './language/parse';

const LONGEST = 60;

/** A name that says what the condition does, such as "CI above 45%". Undefined if it has an error. */
export function nameFor(when: string): string | undefined {
  const parsed = parse(when);
  if (!parsed.ok) return undefined;
  const name = conditionInWords(parsed.tree)
    .replace(/ is (?=above|below|at )/g, ' ')
    .replace(/\bthe (average) of\b/g, 'the $1')
    .replace(/ over the last (?=\d)/g, ' over ')
    .replace(/^(?:the|a) (\w)/, (_, initial: string) => initial.toUpperCase())
    .replace(/^(?:no|either|it)(?= )/, (word) => word.charAt(0).toUpperCase() + word.slice(1));
  return shorten(name, LONGEST);
}
