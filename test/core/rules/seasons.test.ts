import fc from 'fast-check';
import { expect, test } from 'vitest';
import { concatenate, viewOf } from '../../../src/core/episodes/columns';
import { keptHistory, narrow } from '../../../src/core/rules/engine/history';
import { evaluateNumber } from '../../../src/core/rules/language/evaluation/evaluate';
import { parse } from '../../../src/core/rules/language/parsing/parse';
import { naive } from '../../support/naive-rules';
import { frameOf, ruleOf, valuesFrame } from '../../support/rule-cases';

const _ = NaN;
const numbers = (text, frame) => [...evaluateNumber(parse(text).tree, frame)];
const count = (length, step = 1, from = 0) => Array.from({ length }, (_, at) => from + at * step);

test.each([
  ['the episode before', 'ago(value, 1)', [1, 2, 3], null, [_, 1, 2]],
  ['no times, no time', 'ago(value, 1m)', [1, 2, 3], null, [_, _, _]],
  ['a whole step away', 'ago(value, 2m)', [1, 2, 3, 4], [0, 1, 2, 3], [_, 1, 1, 2]],
  ['a tie, to the earlier', 'ago(value, 3m)', [1, 2, 3, 4], [0, 2, 4, 6], [_, 1, 1, 2]],
  ['never the episode itself', 'ago(value, 1s)', [1, 2, 3], [0, 1, 1], [_, 1, 1]],
  ['a gap stays a gap', 'ago(value, 1m)', [1, null, 3, 4], [0, 1, 2, 3], [_, 1, _, 3]],
  ['the first known at a time', 'ago(value, 1m)', [null, 2, 3, 4], [0, 0, 0, 1], [_, _, _, 2]],
  ['no time, no part', 'ago(value, 1m)', [1, 2, 3], [0, _, 1], [_, _, 1]],
  ['not across an outage', 'ago(value, 2m)', [1, 2, 3, 4], [0, 1, 60, 61], [_, 1, _, 3]],
  ['two periods first', 'usual(value, 1m)', [1, 3, 8, 0], [0, 1, 2, 3], [_, _, 2, 3]],
  ['five at most', 'usual(value, 1)', [9, 9, 9, 1, 1, 1, 0], null, [_, _, 9, 9, 9, 9, 1]],
  ['known values only', 'usual(value, 1)', [1, null, 3, 0], null, [_, _, _, 2]],
])('%s: %s', (_, text, values, minutes, expected) => {
  expect(numbers(text, valuesFrame(values, minutes))).toEqual(expected);
});

test('the step is that of the time looked up, whatever the cadence is now', () => {
  const faster = [...count(48, 60), ...count(300, 1, 48 * 60)];
  const fromHourly = numbers('ago(value, 1d)', valuesFrame(faster, faster)).slice(48);
  expect(fromHourly).toEqual(count(300).map((at) => 1440 + 60 * Math.ceil((at - 30) / 60)));

  const slower = [...count(100), ...count(100, 1, 140), ...count(40, 60, 300)];
  const earlier = numbers('ago(value, 42h)', valuesFrame(slower, slower));
  expect(earlier.slice(-3)).toEqual([0, 60, _]);
});

/** Stretches of different cadences, with jitter, outages, gaps, and repeated or missing times. */
const longRows = fc
  .array(
    fc.tuple(
      fc.constantFrom(250, 1000, 1000, 3000),
      fc.array(
        fc.tuple(
          fc.constantFrom(1, 1, 1, 1, 1, 1, 0.9, 1.1, 2, 0, undefined),
          fc.option(fc.nat(99), { nil: undefined, freq: 8 }),
        ),
        { minLength: 10, maxLength: 80, size: 'max' },
      ),
      fc.constantFrom(0, 0, 30_000),
    ),
    { minLength: 3, maxLength: 7 },
  )
  .map((stretches) => {
    let time = 0;
    return stretches.flatMap(([step, rows, outage]) => {
      time += outage;
      return rows.map(([steps, value]) => ({
        value,
        ...(steps !== undefined && { time: (time += Math.round(steps * step)) }),
      }));
    });
  });

const texts = fc
  .tuple(
    fc.constantFrom(
      'ago(value, #)',
      'usual(value, #)',
      'usual(value(b), #)',
      'usual(max(value, 3s), #)',
      'sum(value - usual(value, #), 3)',
      'ago(usual(value, 2s), #)',
    ),
    fc.constantFrom('1', '9', '300ms', '2s', '11s', '70s'),
  )
  .map(([text, span]) => text.replace('#', span));

test('long, irregular series equal a naive evaluation', { timeout: 60_000 }, () => {
  const property = fc.property(texts, longRows, longRows, (text, rows, b) => {
    const { tree } = parse(text);
    const expected = rows.map((_, at) => naive(tree, { rows, others: { b } }, at));
    expect(numbers(text, frameOf(rows, { b }))).toEqual(expected);
  });
  fc.assert(property, { numRuns: 40 });
});

test('pieces of a long, irregular series equal the whole', { timeout: 60_000 }, () => {
  const sizes = fc.constantFrom(1, 2, 7, 40);
  const property = fc.property(texts, longRows, longRows, sizes, (text, rows, b, size) => {
    const rule = ruleOf({ when: `${text} > 0` });
    const frame = frameOf(rows, { b });
    const found = [];
    let kept = { ...frame, episodes: viewOf(frame.episodes, { start: 0, end: 0 }) };
    for (let start = 0; start < rows.length; start += size) {
      const piece = viewOf(frame.episodes, { start, end: start + size });
      const next = { ...kept, episodes: concatenate([kept.episodes, piece]) };
      const span = { start: kept.episodes.length, end: next.episodes.length };
      found.push(...evaluateNumber(rule.when.left, narrow(rule, next, span)).slice(-piece.length));
      kept = keptHistory(rule, next);
    }
    expect(found).toEqual(numbers(text, frame));
  });
  fc.assert(property, { numRuns: 120 });
});

test('calls nested as deep as the language allows still answer', () => {
  const rule = ruleOf({ when: `${'usual('.repeat(60)}value${', 50)'.repeat(60)} > 0` });
  const frame = valuesFrame(Array(7000).fill(1));
  expect(evaluateNumber(rule.when, narrow(rule, frame, { start: 6999, end: 7000 }))[0]).toBe(1);
});
