import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fromRows } from '../../../src/core/episodes/columns';
import { pack, unpack } from '../../../src/io/storage/packing';

test('packing loses nothing, gaps included', () => {
  const row = fc.record({
    ci_out: fc.option(fc.nat(65535), { nil: undefined, freq: 20 }),
    fault_code: fc.constantFrom(0, 255, 256, 65535, 65536),
    warn: fc.boolean(),
    cost: fc.constantFrom(1, 0.1, -0, 2 ** 40),
  });
  fc.assert(
    fc.property(fc.array(row, { minLength: 1 }), (rows) => {
      expect(unpack(pack(fromRows(rows)))).toEqual(fromRows(rows));
    }),
  );
});

test('a flag takes one byte and a score two', () => {
  const { columns } = pack(fromRows([{ ci_out: 900, warn: true, cost: 1 }]));
  expect([...columns.values()].map(({ byteLength }) => byteLength)).toEqual([2, 1, 8]);
});
