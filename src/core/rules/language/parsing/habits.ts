import { formatList } from '../../../text';
import { readTypedNumber } from '../../../typed-number';
import { BARE_NAME, errorAt, KEYWORD, replacement } from './scanner';
import { shiftDigits } from '../decimal';
import type { Place, Problem } from '../tree';
import { spellSpan } from '../typed-span';

/** A way of writing that other languages have. `advise` is given the whole match and its groups. */
interface Habit {
  pattern: RegExp;
  advise: (place: Place, match: string[]) => Problem | undefined;
}

// Not count: PromQL's count_over_time counts samples, where ours counts how often a condition holds.
const OVER_A_RANGE = ['avg', 'min', 'max', 'sum', 'stddev', 'delta', 'zscore'];

function rewrite(place: Place, meant: string, reason: string): Problem {
  return errorAt(place, `${reason} Write ${meant}.`, [replacement(place, meant)]);
}

function promqlRange(place: Place, [, written = '', operand, window, offset]: string[]): Problem {
  const name = written.toLowerCase().replace(/_over_time$/, '');
  const reason = 'A window goes after a comma, not in brackets.';
  if (OVER_A_RANGE.includes(name)) {
    const call = `${name}(${operand}, ${window})`;
    return rewrite(place, offset ? `ago(${call}, ${offset})` : call, reason);
  }
  const advice = `There are ${formatList(OVER_A_RANGE)}, as in avg(${operand}, ${window}).`;
  return errorAt(place, `PromQL's ${written} has no equal here. ${advice}`);
}

function trailingWait(place: Place, [, typed = '']: string[]): Problem | undefined {
  const wait = spellSpan(typed);
  if (wait === undefined) return undefined;
  const message = `How long it must hold is not part of a condition. Put ${wait} in the rule's "for".`;
  return errorAt(place, message, [{ ...replacement(place, '', `Move ${wait} to For`), wait }]);
}

function earlierValue(place: Place, [, operand, typed = '']: string[]): Problem | undefined {
  const span = spellSpan(typed.replace(/^yesterday$/i, '1d').replace(/^last /i, '1 '));
  if (span === undefined || parseFloat(`${span}`) === 0) return undefined;
  return rewrite(place, `ago(${operand}, ${span})`, 'An earlier value is read with ago.');
}

/** A name, with a series or a function's arguments if it has any, and then `rest`. */
function afterValue(rest: string): RegExp {
  const name = String.raw`(?<![\p{L}\p{N}_.])(?!${KEYWORD.source})${BARE_NAME.source}`;
  return new RegExp(String.raw`(${name}(?:\([^()]*\))?|\x60[^\x60]+\x60)\s+${rest}\b`, 'giu');
}

function windowInWords(place: Place, [typed = '']: string[]): Problem | undefined {
  const span = spellSpan(typed.replace(/^(["'])(.*)\1$/, '$2'));
  if (span === undefined || parseFloat(`${span}`) === 0 || `${span}` === typed) return undefined;
  return rewrite(place, `${span}`, 'A span is a bare number of episodes, or a time in short.');
}

function plainNumber(reason: (match: string[]) => string): Habit['advise'] {
  return (place, match) => {
    const value = readTypedNumber(match[0]!);
    return value === undefined ? undefined : rewrite(place, `${value}`, reason(match));
  };
}

const UNIT = String.raw`ms|msecs?|milliseconds?|s|secs?|seconds?|m|mins?|minutes?|h|hours?|d|days?|[µμun]s|[kmgt]i?b|bytes?|tokens?|requests?|errors?|[rq]ps|x|×|°[cf]?|usd|[$€£]`;
const AMOUNT = String.raw`[$€£]?(\d[\d.,]{0,30})(?: ?(${UNIT}))?(?![\p{L}\p{N}_.,])`;

/** Waver does not know a metric's unit, so a short time is offered in both of the usual ones. */
function withoutUnit(
  place: Place,
  [all = '', digits = '', unit = '']: string[],
): Problem | undefined {
  const value = readTypedNumber(digits);
  if (value === undefined || all === digits) return undefined;
  const inMs = /^m(?:s|illi)/i.test(unit);
  const fixes =
    inMs || /^s/i.test(unit)
      ? [inMs, !inMs].map((toMs) => {
          const meant = `${Number(shiftDigits(`${value}`, 3 * (+toMs - +inMs)))}`;
          return replacement(place, meant, `Use ${meant} (${toMs ? 'milliseconds' : 'seconds'})`);
        })
      : [replacement(place, `${value}`)];
  return errorAt(
    place,
    'A number takes no unit. Write it in the unit that the metric is recorded in.',
    fixes,
  );
}

const HABITS: Habit[] = [
  // This comes first, since after a comma 5M is more likely minutes than millions.
  { pattern: /(?<=,\s{0,9})[^\s(),][^(),]*(?=\)|$)/g, advise: windowInWords },
  {
    pattern: /(?<![\w.])[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?(?![\w.])/g,
    advise: plainNumber(() => 'A number takes no commas.'),
  },
  {
    pattern: /(?<![\w.])[1-9]\d{0,2}(?:[\s'’_]\d{3})+(?:\.\d+)?(?![\w.])/g,
    advise: plainNumber(() => 'A number is written in one piece.'),
  },
  {
    pattern: /(?<![\w.])\d+,\d+(?![\w.])/g,
    advise: plainNumber(() => 'The decimal mark is a point.'),
  },
  {
    pattern: /(?<![\w.]|,\s?)\d+(?:[.,]\d+)? ?([kKMB])\b/g,
    advise: plainNumber(([, suffix]) => `A number takes no "${suffix}".`),
  },
  {
    pattern: /(?<![\w.])([\d.]+)\s*(?:per ?cent|pct)\b/gi,
    advise: (place, [, digits]) => rewrite(place, `${digits}%`, 'Per cent is a sign.'),
  },
  {
    pattern: /\b(\w+)\(\s*([\w.]+)\s*\[\s*(\w+)\s*\]\s*(?:offset\s+(\w+)\s*)?\)/g,
    advise: promqlRange,
  },
  { pattern: afterValue(String.raw`offset\s+([\w.]+)`), advise: earlierValue },
  { pattern: afterValue(String.raw`(\d[\d.]* ?[a-z]*) (?:ago|earlier)`), advise: earlierValue },
  { pattern: afterValue('(yesterday|last week)'), advise: earlierValue },
  { pattern: /(?<=\S)\s+for(?![a-z]):?([^()]*)$/gi, advise: trailingWait },
  { pattern: new RegExp(String.raw`(?<=[<>=*/+-]\s{0,9})${AMOUNT}`, 'giu'), advise: withoutUnit },
  {
    pattern: new RegExp(String.raw`(?<![\w.,])${AMOUNT}(?=\s*[<>=*])`, 'giu'),
    advise: withoutUnit,
  },
];

/** Better words, and a fix, for a syntax error at `at` that comes of another language's habit. */
export function habitAt(text: string, at: number): Problem | undefined {
  for (const { pattern, advise } of HABITS) {
    for (const match of text.matchAll(pattern)) {
      const place = { from: match.index, to: match.index + match[0].length };
      const advice = place.from <= at && at <= place.to && advise(place, match);
      if (advice) return advice;
    }
  }
  return undefined;
}
