import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { checkExpression } from '../../../../src/core/rules/language/checking/check';
import { completionsAt } from '../../../../src/core/rules/language/complete';
import { nodesOf } from '../../../../src/core/rules/language/names';
import { parse } from '../../../../src/core/rules/language/parsing/parse';
import { print } from '../../../../src/core/rules/language/print';
import { parseSpan } from '../../../../src/core/rules/language/span';
import type { Tree } from '../../../../src/core/rules/language/tree';
import { describeRule } from '../../../../src/core/rules/describe';
import { meaningOf } from '../../../../src/core/rules/duplicates';

function treeOf(text: string) {
  const parsed = parse(text);
  if (!parsed.ok) throw new Error(`${text}: ${parsed.problem.message}`);
  return parsed.tree;
}

const unplaced = (tree: Tree) =>
  JSON.parse(
    JSON.stringify(tree, (key, value) => (key === 'from' || key === 'to' ? undefined : value)),
  );

const name = fc.oneof(
  fc.constantFrom('ci', 'fault', 'max', 'abs', 'and', 'NOT', 'gpt-4o', 'a"b', 'a`\\', '5m', 'é'),
  fc.string({ minLength: 1, unit: 'binary', maxLength: 5 }),
);
const { tree: anyTree } = fc.letrec((tie) => {
  const pair = (kind: string, ...operators: string[]) =>
    fc.record({
      kind: fc.constant(kind),
      operator: fc.constantFrom(...operators),
      left: tie('tree'),
      right: tie('tree'),
    });
  return {
    tree: fc.oneof(
      { maxDepth: 4 },
      fc.oneof(
        fc.record({
          kind: fc.constant('number'),
          value: fc.double({ min: 0, noNaN: true, noDefaultInfinity: true }),
          percent: fc.boolean(),
        }),
        fc.record({ kind: fc.constant('name'), name, series: fc.option(name, { nil: undefined }) }),
      ),
      fc.record({ kind: fc.constantFrom('negate', 'not', 'abs'), operand: tie('tree') }),
      pair('arithmetic', '+', '-', '*', '/'),
      pair('comparison', '>', '>=', '<', '<=', '=', '!='),
      pair('logic', 'AND', 'OR', 'XOR'),
      fc.record({
        kind: fc.constant('window'),
        name: fc.constantFrom('avg', 'min', 'max', 'sum', 'stddev', 'count', 'delta', 'zscore'),
        operand: tie('tree'),
        window: fc.oneof(
          fc.record({ episodes: fc.integer({ min: 1 }) }),
          fc.record({ ms: fc.integer({ min: 1 }) }),
        ),
      }),
    ),
  };
}) as { tree: fc.Arbitrary<Tree> };

describe('parsing and printing', () => {
  it.each([
    ['a==1 xor b<>2', 'a = 1 XOR b != 2'],
    ['a or b and c', '(a OR b) AND c'],
    ['not ci > 7% and fault', 'NOT ci > 7% AND fault'],
    ['((1+2))*3 - (4-5)', '(1 + 2) * 3 - (4 - 5)'],
    ['ci(gpt-4o)-ci( "llama3:8b" )>ci(llama3.1)', 'ci(gpt-4o) - ci(llama3:8b) > ci(llama3.1)'],
    ["`p95 (ms)`('my model') > .5e3", '`p95 (ms)`("my model") > 500'],
    ['MAX(max, 1.5h) > count + max("a")', 'max(max, 90m) > count + `max`(a)'],
    ['avg(order, "90s") > notes', 'avg(order, 90s) > notes'],
  ])('reads %s', (text, printed) => expect(print(treeOf(text))).toBe(printed));

  it('gives every node its place', () => {
    const text = ' (ci + 1) * 2 > avg(ema(a), 5)';
    expect(nodesOf(treeOf(text)).map(({ from, to }) => text.slice(from, to))).toEqual([
      text.trim(),
      '(ci + 1) * 2',
      'ci + 1',
      'ci',
      '1',
      '2',
      'avg(ema(a), 5)',
      'ema(a)',
    ]);
  });

  it('limits length and nesting', () => {
    const nested = (depth: number) => `${'('.repeat(depth)}fault${')'.repeat(depth)}`;
    expect([nested(64), 'fault'.padEnd(4000)].map((text) => parse(text).ok)).toEqual([true, true]);
    for (const text of [
      nested(65),
      `${'NOT '.repeat(65)}fault`,
      `${'-'.repeat(3000)}1`,
      'fault'.padEnd(4001),
    ]) {
      expect(parse(text)).toMatchObject({
        problem: { message: expect.stringMatching(/64|4,000/) },
      });
    }
  });

  it.each([
    ...['+', '*', '/'].map((sign) => [sign, `${Array(1998).fill('x').join(sign)}>1`]),
    ...['OR', 'XOR'].map((word) => [
      word,
      Array.from({ length: 330 }, (_, at) => `x${at}!=1`).join(` ${word} `),
    ]),
  ])('takes the longest flat chain of %s', (_, when) => {
    expect(checkExpression(when).problems).toEqual([]);
    expect(print(treeOf(when)).replaceAll(' ', '')).toBe(when.replaceAll(' ', ''));
    expect(meaningOf({ name: '', when })).toBeDefined();
    expect(describeRule({ name: '', when })).toMatch(/^Warns/);
  });

  it.each([
    [3, { episodes: 3 }],
    ['3', { episodes: 3 }],
    ['0s', { ms: 0 }],
    ['90s', { ms: 90_000 }],
    ['1.5h', { ms: 5_400_000 }],
    ...[-1, 1.5, NaN, '', '5x', 'm', '1e99d'].map((bad) => [bad, undefined] as const),
  ])('reads the span %j', (written, span) => expect(parseSpan(written)).toEqual(span));

  it('gives a printed tree back', () => {
    fc.assert(
      fc.property(anyTree, (tree) => {
        expect(unplaced(treeOf(print(tree)))).toEqual(unplaced(tree));
      }),
    );
  });

  it('survives any text', () => {
    const pieces = fc.constantFrom(
      ...'ci fault avg( count( ( ) , 5 0 5m % > = - / * AND or not " ` \\ 1e999 constructor'.split(
        ' ',
      ),
      ' ',
    );
    const texts = fc.oneof(
      fc.string({ unit: 'binary' }),
      fc.string({ unit: pieces }),
      anyTree.map(print),
      anyTree.map((tree) => `(${print(tree)}) > 1`),
    );
    const scope = { metrics: ['a b'], series: ['gpt-4o'] };
    fc.assert(
      fc.property(texts, fc.nat(), (text, at) => {
        const { problems } = checkExpression(text, at % 2 ? scope : {});
        for (const { from, to } of problems.flatMap((each) => [each, ...each.fixes])) {
          expect(from >= 0 && from <= to && to <= text.length).toBe(true);
        }
        const position = at % (text.length + 1);
        expect(completionsAt(text, position, scope).from).toBeLessThanOrEqual(position);
        expect(describeRule({ name: '', when: text })).not.toBe('');
        expect(() => meaningOf({ name: '', when: text })).not.toThrow();
      }),
      { numRuns: 500 },
    );
  });
});
