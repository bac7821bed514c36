import fc from 'fast-check';
import { expect, test } from 'vitest';
import { advance, initialState } from '../../../src/core/rules/engine/advance';
import { explain } from '../../../src/core/rules/engine/explain';
import { expressions, frameOf, rowLists, ruleOf, valuesFrame } from '../../support/rule-cases';

const atLast = (rule, values) => explain(ruleOf(rule), valuesFrame(values), values.length - 1);

test.each([
  [{}, [0], 'Quiet: the condition is false.'],
  [{ for: 3 }, [60, 60], 'Pending: true for 2 of the 3 episodes that it needs.'],
  [{ for: '5m' }, [60, 60], 'Pending: true for 1 minute of the 5 minutes that it needs.'],
  [{ for: '5m' }, [60], 'Pending: true for 0 seconds of the 5 minutes that it needs.'],
  [{ for: 3 }, [60, 0], 'turned false before'],
  [{ for: 2 }, [60, 60], 'has held since episode 1'],
  [{ keepFiringFor: 2 }, [60, 0], 'clear for 1 of the 2 episodes'],
  [{ clearWhen: 'value < 9' }, [60, 20], 'the condition to clear is not met'],
  [{ criticalWhen: 'value > 80' }, [60, 90], 'became critical at episode 2'],
  [{ snoozedUntil: '2000-01-01' }, [60], 'Notices are snoozed.'],
  [{}, [60, 0], 'began at episode 1 resolved here'],
  [{}, [60, null], 'Unknown: the condition cannot be evaluated here, so the rule stays firing.'],
  [{}, [0, null, null, null], 'Blind: the condition has been unknown for 3 episodes'],
  [
    { when: 'value > usual(value, 9) OR value > 50' },
    [60, 0],
    'resolved here. Part of the OR was not judged. usual(value, 9) is unknown: it needs 18',
  ],
  [{ when: 'value / usual(value, 1) > 2' }, [0, 0, 9], 'stays quiet. usual(value, 1) is 0, so'],
  [{ clearWhen: '1 / value < 9' }, [60, 0], 'stays firing. value is 0, so'],
  [{ triggerLimit: 1 }, [60, 0, 60], 'limit of 1 firing'],
  [{ validUntil: '1970-01-01' }, [60], 'valid until 1970-01-01'],
])('%j after %j: %s', (rule, values, reason) => {
  expect(atLast(rule, values).reason).toContain(reason);
});

test('gives the value of each part', () => {
  const frame = frameOf([{ ci_out: 65535 }, { ci_out: 0, fault: 0 }, { ci_out: 0 }]);
  const { parts } = explain(ruleOf({ when: 'avg(ci, 2) > 40% OR fault' }), frame, 1).expressions[0];
  expect(parts.map(Object.values)).toEqual([
    ['avg(ci, 2) > 40% OR fault', 0, true, false],
    ['avg(ci, 2) > 40%', 1, true, false],
    ['avg(ci, 2)', 2, 0.5, true],
    ['ci', 3, 0, true],
    ['fault', 1, false, false],
  ]);
});

test.each([
  ['avg(value, 3)', [1, 1], 'the window is not full yet'],
  ['avg(value, 2)', [1, null, null], 'every value in the window is missing'],
  ['zscore(value, 2)', [1, null, 2], 'the window before it has fewer than two values'],
  ['1 / value', [0], 'a division by zero'],
  ['tokens', [0], 'the series has no tokens'],
  ['value(b)', [0], 'there is no series called "b"'],
])('says why %s is unknown', (text, values, note) => {
  expect(atLast({ when: `${text} > 1` }, values).expressions[0].parts[1].note).toBe(note);
});

test('agrees with the replay at every episode', () => {
  const { condition } = expressions(['value', 'ci(b)'], ['avg', 'zscore']);
  const span = fc.constantFrom(2, '2s');
  const rules = fc.record(
    { when: condition, clearWhen: condition, for: span, keepFiringFor: span },
    { requiredKeys: ['when'] },
  );
  fc.assert(
    fc.property(rules, rowLists, rowLists, (written, rows, b) => {
      const [rule, frame] = [ruleOf(written), frameOf(rows, { b })];
      const { states } = advance(rule, initialState(), frame).replay;
      expect(rows.map((_, at) => explain(rule, frame, at).state)).toEqual([...states]);
    }),
    { numRuns: 80 },
  );
});

test.each(['ago', 'usual'])(
  'lists no present value beneath %s, which reads earlier ones',
  (name) => {
    const { parts } = atLast({ when: `value > ${name}(value, 1)` }, [5, 5, 9]).expressions[0];
    expect(parts.slice(1).map(({ text, value }) => [text, value])).toEqual([
      ['value', 9],
      [`${name}(value, 1)`, 5],
    ]);
  },
);
