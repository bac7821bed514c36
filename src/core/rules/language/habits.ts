import { formatList } from '../../text';
import { shiftDigits } from './decimal';
import { errorAt, replacement } from './scanner';
import { parseSpan, printSpan, TIME_UNITS } from './span';
import type { Place, Problem } from './tree';

/** A way of writing that other languages have. `advise` is given the whole match and its groups. */
interface Habit {
  pattern: RegExp;
  advise: (place: Place, match: string[]) => Problem | undefined;
}

const POWERS: Record<string, number> = { k: 3, K: 3, M: 6, B: 9 };
// Not count: PromQL's count_over_time counts samples, where ours counts how often a condition holds.
const OVER_A_RANGE = ['avg', 'min', 'max', 'sum', 'stddev', 'delta', 'zscore'];

function rewrite(place: Place, meant: string, reason: string): Problem {
  return errorAt(place, `${reason} Write ${meant}.`, [replacement(place, meant)]);
}

function promqlRange(place: Place, [, written = '', operand, window]: string[]): Problem {
  const name = written.toLowerCase().replace(/_over_time$/, '');
  const reason = 'A window goes after a comma, not in brackets.';
  if (OVER_A_RANGE.includes(name)) {
    return rewrite(place, `${name}(${operand}, ${window})`, reason);
  }
  const advice = `There are ${formatList(OVER_A_RANGE)}, as in avg(${operand}, ${window}).`;
  return errorAt(place, `PromQL's ${written} has no equal here. ${advice}`);
}

function trailingWait(place: Place, [, amount, word = '']: string[]): Problem | undefined {
  const unit = word.toLowerCase();
  const named = TIME_UNITS.find((each) => each.word.startsWith(unit.replace(/s$/, '')));
  const span =
    parseSpan(`${amount}${unit.replace(/^episodes?$/, '')}`) ??
    (unit.length > 2 ? parseSpan(`${amount}${named?.suffix}`) : undefined);
  if (!span) return undefined;
  const wait = 'episodes' in span ? span.episodes : printSpan(span);
  const message = `How long it must hold is not part of a condition. Put ${wait} in the rule's "for".`;
  return errorAt(place, message, [{ ...replacement(place, '', `Move ${wait} to For`), wait }]);
}

const HABITS: Habit[] = [
  {
    pattern: /(?<![\w.])[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?(?![\w.])/g,
    advise: (place, [digits = '']) =>
      rewrite(place, digits.replaceAll(',', ''), 'A number takes no commas.'),
  },
  {
    // After a comma stands a window, where 5M is more likely minutes than millions.
    pattern: /(?<![\w.]|,\s?)(\d+(?:\.\d+)?) ?([kKMB])\b/g,
    advise: (place, [, digits = '', suffix = '']) =>
      rewrite(
        place,
        String(Number(shiftDigits(digits, POWERS[suffix]!))),
        `A number takes no "${suffix}".`,
      ),
  },
  { pattern: /\b(\w+)\(\s*([\w.]+)\s*\[\s*(\w+)\s*\]\s*\)/g, advise: promqlRange },
  { pattern: /(?<=\S)\s+for:?\s*(\d+(?:\.\d+)?) ?([a-z]*)\s*$/gi, advise: trailingWait },
];

/** Better words, and a fix, for a syntax error at `at` that comes of another language's habit. */
export function habitAt(text: string, at: number): Problem | undefined {
  for (const { pattern, advise } of HABITS) {
    for (const match of text.matchAll(pattern)) {
      const place = { from: match.index, to: match.index + match[0].length };
      if (place.from <= at && at <= place.to) return advise(place, match);
    }
  }
  return undefined;
}
