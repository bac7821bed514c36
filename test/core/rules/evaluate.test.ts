import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  evaluateCondition,
  evaluateNumber,
} from '../../../src/core/rules/language/evaluation/evaluate';
import { parse } from '../../../src/core/rules/language/parsing/parse';
import { naive } from '../../support/naive-rules';
import { expressions, frameOf, rowLists, valuesFrame, windows } from '../../support/rule-cases';

const _ = NaN;
const numbers = (text, frame) => [...evaluateNumber(parse(text).tree, frame)];

// Whole numbers and halves, so that no rounding can tip a comparison.
const exact = expressions(['value', 'value(b)'], ['min', 'max', 'sum', 'delta', 'ago', 'usual']);

test('conditions equal a naive evaluation', () => {
  const property = fc.property(exact.condition, rowLists, rowLists, (text, rows, b) => {
    const { tree } = parse(text);
    const expected = rows.map((_, at) => naive(tree, { rows, others: { b } }, at));
    const truths = evaluateCondition(tree, frameOf(rows, { b }));
    expect([...truths].map((truth) => [0, 1, NaN][truth])).toEqual(expected);
  });
  fc.assert(property, { numRuns: 600 });
});

test('windows that round are within a hair of a naive evaluation', () => {
  const names = fc.constantFrom('avg', 'sum', 'stddev', 'zscore');
  const operands = fc.oneof(exact.number, fc.constantFrom('ci', 'ci(b) * 3'));
  const property = fc.property(
    names,
    operands,
    windows,
    rowLists,
    rowLists,
    (name, operand, window, rows, b) => {
      const { tree } = parse(`${name}(${operand}, ${window})`);
      evaluateNumber(tree, frameOf(rows, { b })).forEach((value, at) => {
        const expected = naive(tree, { rows, others: { b } }, at);
        if (Number.isNaN(expected)) expect(value).toBeNaN();
        else expect(Math.abs(value - expected)).toBeLessThan(1e-9 * (1 + Math.abs(expected)));
      });
    },
  );
  fc.assert(property, { numRuns: 400 });
});

test.each([
  ['sum(value, 2)', [1, 2, null, null, 4], [_, 3, 2, _, 4]],
  ['sum(value, 2m)', [1, 2, 4, 8], [_, _, 6, 12]],
  ['delta(value, 3)', [null, 2, 7, null, null], [_, _, 5, 5, 0]],
  ['stddev(value, 2)', [1, 3, 3], [_, 1, 0]],
  ['zscore(value, 2)', [1, 3, 5, 5, 9], [_, _, 3, 1, 1e9]],
  ['max(sum(value, 2), 2)', [1, 2, 0, 0], [_, 3, 3, 2]],
  ['sum(value, 3)', [1e18, 1, -1e18], [_, _, 1]],
  ['value * value', [1e200, 2], [_, 4]],
  ['value > 1 / 0', [1], [_]],
  ['value = 0.1 + 0.2', [0.3, 0.3 + 1e-11], [1, 0]],
  ['value > 0 OR absent > 0', [1, 0], [1, _]],
])('%s over %j', (text, values, expected) => {
  expect(numbers(text, valuesFrame(values))).toEqual(expected);
});

test.each(['7', '7m'])('huge values leave no trace in a window of %s', (window) => {
  const frame = valuesFrame([1e18, -3e17, 7e15, ...Array(40).fill(0.1)]);
  expect(numbers(`stddev(value, ${window})`, frame).slice(9)).toEqual(Array(34).fill(0));
  expect(numbers(`avg(value, ${window}) = 0.1`, frame).slice(9)).toEqual(Array(34).fill(1));
});

test('another series is read by time where both have times, and otherwise by number', () => {
  const b = [
    { time: 15, value: 1 },
    { time: 30, value: 2 },
  ];
  const timed = [10, 20, 30, 40].map((time) => ({ time }));
  expect(numbers('value(b)', frameOf(timed, { b }))).toEqual([_, 1, 2, 2]);
  expect(numbers('value(b)', frameOf([{}, {}, {}], { b }))).toEqual([1, 2, _]);
});
