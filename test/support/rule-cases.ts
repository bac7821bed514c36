import fc from 'fast-check';
import { fromRows } from '../../src/core/episodes/columns';
import { advance, initialState } from '../../src/core/rules/engine/advance';
import { compileRule } from '../../src/core/rules/rule';

const joined = (...parts) =>
  fc
    .tuple(...parts.map((part) => (typeof part === 'string' ? fc.constant(part) : part)))
    .map((texts) => texts.join(''));
const oneOf = fc.constantFrom;
const sometimes = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 6 });
export const windows = oneOf('1', '2', '3', '7', '1s', '3s', '10s');

/** Expressions, as text. */
export function expressions(names, functions) {
  return fc.letrec((tie) => ({
    number: fc.oneof(
      { maxDepth: 3 },
      oneOf(...names),
      oneOf(...names, '0', '1', '2', '0.5', 'fault'),
      joined('(', tie('number'), oneOf(' + ', ' - ', ' * '), tie('number'), ')'),
      joined('(', tie('number'), ' / ', oneOf('0', '2', 'fault'), ')'),
      joined(oneOf('abs(', '-('), tie('number'), ')'),
      joined(oneOf(...functions), '(', tie('number'), ', ', windows, ')'),
      joined('count(', tie('condition'), ', ', windows, ')'),
    ),
    condition: fc.oneof(
      { maxDepth: 2 },
      joined(tie('number'), oneOf(' > ', ' >= ', ' < ', ' <= ', ' = ', ' != '), tie('number')),
      joined(
        oneOf('ci', 'ci(b)'),
        oneOf(' > ', ' >= ', ' < ', ' <= ', ' = ', ' != '),
        oneOf('0', '20%', '45%', '1'),
      ),
      joined('(', tie('condition'), oneOf(') AND (', ') OR (', ') XOR ('), tie('condition'), ')'),
      joined('NOT (', fc.oneof(fc.constant('fault'), tie('condition')), ')'),
    ),
  }));
}

/** Rows with gaps, and with uneven, repeated or missing times or none at all. */
export const rowLists = fc
  .tuple(
    fc.array(
      fc.record({
        step: sometimes(oneOf(0, 500, 1000, 1000, 4000)),
        value: sometimes(fc.integer({ min: -3, max: 3 })),
        ci_out: sometimes(oneOf(0, 13106, 13107, 13108, 29490, 29491, 65535)),
        fault: sometimes(oneOf(0, 1)),
      }),
      { minLength: 1, maxLength: 30, size: 'max' },
    ),
    oneOf(true, true, false),
  )
  .map(([rows, timed]) => {
    let time = 0;
    return rows.map(({ step, ...row }) =>
      timed && step !== undefined ? { ...row, time: (time += step) } : row,
    );
  });

export const stretchOf = (rows) => ({ episodes: fromRows(rows), offset: 0 });

export function frameOf(rows, others = {}) {
  const stretches = Object.entries(others).map(([name, each]) => [name, stretchOf(each)]);
  return { ...stretchOf(rows), others: new Map(stretches) };
}

/** An episode a minute from 1970, unless `minutes` says when, or is null. Null is a gap. */
export function valuesFrame(values, minutes = values.map((_, index) => index)) {
  return frameOf(
    values.map((value, index) => ({
      value: value ?? undefined,
      time: minutes ? minutes[index] * 60_000 : undefined,
    })),
  );
}

export const ruleOf = (rule) => compileRule({ name: 'Test', when: 'value > 50', ...rule });

/** A compiled rule over a whole series. */
export const replayRule = (rule, episodes, others) =>
  advance(rule, initialState(), { episodes, offset: 0, others }).replay;
