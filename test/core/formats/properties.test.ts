import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fromRows } from '../../../src/core/episodes/columns';
import { BLOCK_SIZE } from '../../../src/core/formats/text/blocks';
import { writeEpisodes } from '../../../src/core/formats/write';
import { vectors } from '../../support/vectors';
import { outcomeOf, read, rowsOf } from './reading';

const metric = fc.oneof(
  fc.constant(1.234),
  fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0),
);
const episode = fc.record(
  {
    ci_out: fc.nat(65535),
    ci_ema_out: fc.nat(100),
    al_out: fc.nat(4),
    fault: fc.boolean(),
    latencyMs: metric,
    '=sum': metric,
  },
  { requiredKeys: ['al_out'] },
);
const name = fc.oneof(
  fc.constantFrom('=1+1', "'=1", '-5', '007', '1.50', 'null', ' a ', 'a"b,\r\nc', 'ci', '```'),
  fc
    .string({ unit: 'grapheme' })
    .map((text) => text.normalize())
    .filter((text) => text.trim() !== ''),
);
const dataset = fc
  .uniqueArray(fc.tuple(name, fc.array(episode, { minLength: 1 }), fc.boolean()), {
    minLength: 1,
    maxLength: 4,
    selector: ([name]) => name,
  })
  .map((series) =>
    series.map(([name, rows, isTimed]) => ({
      name,
      episodes: fromRows(
        rows.map((row, index) => (isTimed ? { ...row, time: index * 1001 } : row)),
      ),
    })),
  );

test.each(['json', 'csv'])('%s imports to the values that were exported', (format) =>
  fc.assert(
    fc.asyncProperty(dataset, async (series) => {
      expect((await read([...writeEpisodes(format, series)].join(''))).rows).toEqual(
        rowsOf(series),
      );
    }),
  ),
);

test('CSV defuses formulas, and numbers a selection from its first episode', () => {
  const series = [{ name: '=A1', episodes: fromRows([{ '@x': -2 }]), firstEpisode: 7 }];
  expect([...writeEpisodes('csv', series)].join('')).toBe(
    `series,episode,"'@x"\r\n"'=A1",7,-2\r\n`,
  );
});

test('a large export comes in small pieces, and reads back', async () => {
  const rows = Array.from({ length: 20_000 }, (_, index) => ({ ci_out: index }));
  for (const format of ['json', 'csv']) {
    const pieces = [...writeEpisodes(format, [{ name: 'default', episodes: fromRows(rows) }])];
    expect(Math.max(...pieces.map((piece) => piece.length))).toBeLessThan(70_000);
    expect((await read(pieces.join(''))).rows).toEqual(rows);
  }
});

test.each([
  ['series,ci\r\n', '"è""\r\n€",1200\r\nb,0900\r\nb,bad\r\n'],
  ['{"ci":900}\r\n{"ci":800}\r\n', '{"series":"è€","ci":1200}\r\n{"ci":"bad"}\r\n'],
  [
    '{"episodes":[{"ci":900},',
    `{"series":"\\\\\\"},","ci":800},{'ci':700,'x':[{},{}]},{"ci":"bad"}],"y":[{},{}]}`,
  ],
  ['1000 2000 3000\r\n', '4000, 5000\r\n6000 bad\r\n'],
])('a block may end anywhere after %j', async (head, tail) => {
  const expected = await read(head + tail, { skipBadRows: true });
  expect(expected.skippedRows).toBe(1);
  for (let cut = 0; cut <= Buffer.byteLength(tail); cut++) {
    const padding = ' '.repeat(BLOCK_SIZE - head.length - cut);
    expect(await read(head + padding + tail, { skipBadRows: true }), `cut ${cut}`).toEqual(
      expected,
    );
  }
});

const sample = fc.constantFrom(...vectors('import').map(({ text }) => text));

test('any slicing gives the same outcome', () =>
  fc.assert(
    fc.asyncProperty(sample, fc.integer({ min: 1, max: 40 }), async (text, size) => {
      expect(await outcomeOf(text, {}, size)).toEqual(await outcomeOf(text));
    }),
  ));

test('any input is read or refused, and never throws', () => {
  const damaged = fc
    .tuple(sample, fc.nat(150), fc.nat(5), fc.string({ maxLength: 3 }))
    .map(([text, at, cut, added]) => text.slice(0, at) + added + text.slice(at + cut));
  return fc.assert(
    fc.asyncProperty(
      fc.oneof(fc.uint8Array(), fc.json(), damaged),
      fc.boolean(),
      async (input, skipBadRows) => {
        const outcome = await outcomeOf(input, { skipBadRows });
        expect(
          (outcome.ok ? outcome.reading.series : outcome.refusal.message).length,
        ).toBeGreaterThan(0);
      },
    ),
    { numRuns: 1500 },
  );
});
