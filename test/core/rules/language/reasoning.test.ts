import fc from 'fast-check';
import { expect, it } from 'vitest';
import { canonical } from '../../../../src/core/rules/language/canonical';
import { checkExpression } from '../../../../src/core/rules/language/checking/check';
import { evaluateCondition } from '../../../../src/core/rules/language/evaluation/evaluate';
import { TRUTH } from '../../../../src/core/rules/engine/replay';

// Every combination of five levels, a flag and eight values of a metric, one of them missing.
const column = (at: (index: number) => number) =>
  Float32Array.from({ length: 80 }, (_, index) => at(index));
const columns = new Map([
  ['al_out', column((index) => index % 5)],
  ['fault', column((index) => Math.floor(index / 5) % 2)],
  ['x', column((index) => [-3, -1, 0, 0.5, 1, 2, 9, NaN][Math.floor(index / 10)]!)],
]);
const frame = { episodes: { length: 80, columns }, offset: 0 };

const leaf = fc.constantFrom('al', 'fault', 'x', '0', '1', '2', '-1', '0.5', '4');
const spaced = (...parts: fc.Arbitrary<string>[]) =>
  fc.tuple(...parts).map((each) => `(${each.join(' ')})`);
const amount = fc.oneof(
  leaf,
  spaced(leaf, fc.constantFrom('+', '-', '*', '/'), leaf),
  fc
    .tuple(fc.constantFrom('avg', 'sum', 'delta', 'stddev', 'max'), leaf)
    .map(([name, of]) => `${name}(${of}, 2)`),
);
const comparison = spaced(amount, fc.constantFrom('>', '>=', '<', '<=', '=', '!='), leaf);
const part = fc.oneof(comparison, spaced(fc.constant('NOT'), comparison));
const condition = fc.oneof(part, spaced(part, fc.constantFrom('AND', 'OR', 'XOR'), part));

it('never calls an outcome impossible that the evaluator then gives', () => {
  fc.assert(
    fc.property(condition, (text) => {
      for (const { from, to, message } of checkExpression(text).problems) {
        if (message.includes('divides')) continue;
        const outcomes = evaluateCondition(checkExpression(text.slice(from, to)).tree!, frame);
        expect([...outcomes]).not.toContain(message.includes('never') ? TRUTH.true : TRUTH.false);
      }
    }),
    { numRuns: 400 },
  );
});

it('gives one meaning only to conditions with the same outcomes', () => {
  const seen = new Map<string, string[]>();
  fc.assert(
    fc.property(condition, (text) => {
      const tree = checkExpression(text).tree!;
      const outcomes = evaluateCondition(tree, frame).join('');
      const [twin, expected] = seen.get(canonical(tree)) ?? [text, outcomes];
      expect(outcomes, `as for ${twin}`).toBe(expected);
      seen.set(canonical(tree), [text, outcomes]);
    }),
    { numRuns: 400 },
  );
});
