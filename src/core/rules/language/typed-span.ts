import { readTypedNumber } from '../../typed-number';
import { parseSpan, READ_UNITS, TIME_UNITS } from './span';

const CONTRACTIONS: Record<string, string[]> = {
  w: ['wks'],
  h: ['hrs'],
  m: ['mins'],
  s: ['secs'],
  ms: ['millisecs', 'msecs'],
};
/** A unit may be cut short anywhere. The first that fits is meant, so "m" is minutes. */
const UNITS = READ_UNITS.map((unit) => ({
  ...unit,
  words: [`${unit.word}s`, ...(CONTRACTIONS[unit.suffix] ?? [])],
}));
const EPISODE_WORDS = ['episodes', 'eps', 'runs', 'times'];

const LONGEST = 100;
const FILLERS = /^(?:for )?(?:the )?(?:last |past )?|\bconsecutive | in a row$/g;
const PART = /([\d.](?:[\d., ]*\d)?) ?([a-z]*)\.?,? ?(?:and )?/gy;

function isShortFor(word: string, words: string[]): boolean {
  return words.some((whole) => whole.startsWith(word));
}

/**
 * Reads a span as people type it, such as "3 runs", "10 MIN" or "1h 30m", and spells it as every
 * release reads it in a rules file: 3, "10m" or "90m". Weeks become days for that reason.
 */
export function spellSpan(typed: string): number | string | undefined {
  if (typed.length > LONGEST) return undefined;
  const spaced = typed.trim().toLowerCase().replace(/\s+/g, ' ');
  const text = spaced.replace(FILLERS, '').replace(/^(?:an?|one) /, '1 ');
  const parts = [...text.matchAll(PART)];
  if (!text || parts.map(([part]) => part).join('') !== text) return undefined;

  let [ms, previous] = [0, Infinity];
  for (const [, digits = '', word = ''] of parts) {
    const amount = readTypedNumber(digits) ?? NaN;
    if (isShortFor(word, EPISODE_WORDS)) {
      return parts.length === 1 && parseSpan(amount) ? amount : undefined;
    }
    const unit = UNITS.find(({ words }) => isShortFor(word, words));
    if (!unit || unit.ms >= previous) return undefined;
    const asTyped = `${amount}${unit.suffix}`;
    if (parts.length === 1 && unit.suffix !== 'w' && parseSpan(asTyped)) return asTyped;
    [ms, previous] = [ms + Math.round(amount * unit.ms), unit.ms];
  }
  if (!Number.isSafeInteger(ms)) return undefined;
  const unit = TIME_UNITS.find((each) => ms % each.ms === 0)!;
  return `${ms / unit.ms}${unit.suffix}`;
}
