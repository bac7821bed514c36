import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { RowTemplate } from '../../../src/core/formats/readers/json-template';
import { outcomeOf } from './reading';

const SEEDED = { seed: 6, numRuns: 300 };
const number = fc.oneof(
  fc.double({ noNaN: true, noDefaultInfinity: true }).map(String),
  fc.stringMatching(/^-?(0|[1-9]\d{0,17})(\.\d{1,17})?([eE][+-]?\d{1,3})?$/),
  fc.stringMatching(/^(0|[1-9]\d{0,6})\.\d{1,9}$/),
);
const word = fc.constantFrom('true', 'false', 'null', '""', '"a},{"', '"45%"', '"é: [\'"');
const oddity = fc.constantFrom(
  '01',
  '1.',
  '-',
  'None',
  '"\\u0041"',
  '"\t"',
  '[1]',
  '{"a":1}',
  '1,',
);
const space = fc.constantFrom('', '', ' ', '\r\n\t');
const key = fc.constantFrom(
  ...['ci_out', 'ema', 'al', 'warn', 'time', 'date', 'series', 'node_id', 'x', 'a.(b', '7'],
  ...['__proto__', 'responses', 'prompt', 'nodes', ''],
);
const rowOf = (keys, values, gap) =>
  `${gap}{${keys.map((name, at) => `${gap}"${name}":${gap}${values[at]}`).join(`${gap},`)}${gap}}`;

test('a template reads the values that JSON.parse does', () => {
  const values = fc.array(fc.oneof(number, word), { minLength: 3, maxLength: 3 });
  const keys = ['a', 'b*', 'c'];
  fc.assert(
    fc.property(values, values, space, (first, second, gap) => {
      const template = RowTemplate.of(`${rowOf(keys, first, gap)},`, 0)!;
      const row = rowOf(keys, second, gap);
      expect(template.read(`[${row},`, 1)).toBe(row.length + 2);
      expect(template.cells).toEqual(Object.values(JSON.parse(row)));
    }),
    { ...SEEDED, numRuns: 1000 },
  );
});

test.each(['{},', '{"a":1}', '{"a":1,"a":2},', '{"a":1,"2":2},', '{"a":1{"b":2},', ',"a":1},'])(
  '%s makes no template',
  (row) => expect(RowTemplate.of(row, 0)).toBeUndefined(),
);

test.each([
  ['a list', (rows) => `{"name":"east","episodes":[${rows.join(',')}]}`],
  ['JSON Lines', (rows) => rows.map((row) => row.replaceAll('\r\n', '')).join('\n')],
])('%s gives the same outcome with templates as without', async (_, join) => {
  const value = fc.oneof(
    { arbitrary: fc.constantFrom('0', '1'), weight: 20 },
    { arbitrary: fc.oneof(number, word), weight: 5 },
    oddity,
  );
  const rows = fc.array(fc.array(value, { minLength: 4, maxLength: 4 }), { minLength: 4 });
  const keys = fc.array(key, { minLength: 1, maxLength: 4 });
  await fc.assert(
    fc.asyncProperty(keys, rows, space, fc.boolean(), async (names, cells, gap, skipBadRows) => {
      const list = cells.map((row, at) => rowOf(at === 6 ? names.toReversed() : names, row, gap));
      const text = join(list);
      const fast = await outcomeOf(text, { skipBadRows });
      const noTemplates = vi.spyOn(RowTemplate, 'of').mockReturnValue(undefined);
      const general = await outcomeOf(text, { skipBadRows });
      noTemplates.mockRestore();
      expect(fast).toEqual(general);
    }),
    SEEDED,
  );
});
