import { afterAll, expect, test, vi } from 'vitest';
import { BLOCK_SIZE } from '../../../src/core/formats/text/blocks';
import { readEpisodes } from '../../../src/core/formats/read';

// Each thing counts many times, so that 100 episodes or 500 values reach the real limit.
const weights = vi.hoisted(() => ({ episodes: 1, metricValues: 1 }));
// Test files share their modules, so this one loads its own and leaves none of them behind.
vi.hoisted(() => vi.resetModules());
afterAll(() => vi.resetModules());

vi.mock(import('../../../src/core/formats/limits'), async (original) => {
  const real = await original();
  return {
    ...real,
    checkLimit: (limit, count) => real.checkLimit(limit, count * (weights[limit] ?? 1)),
  };
});

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const jsonLines = (rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join('');
const FORMATS = {
  CSV: (rows) => [Object.keys(rows[0]), ...rows.map(Object.values)].join('\n') + '\n',
  'JSON Lines': jsonLines,
  'a JSON array': (rows) => JSON.stringify(rows),
  '{episodes}': (episodes) => JSON.stringify({ episodes }),
  'a fleet': (episodes) => JSON.stringify({ nodes: [{ episodes }] }),
};

/** Reads `text` and then blank blocks, and counts those that were asked for. */
async function readPadded(text, size?) {
  let blanksRead = 0;
  const slices = async function* () {
    yield Buffer.from(text.padEnd(BLOCK_SIZE));
    while (blanksRead++ < 2) yield Buffer.from('\n'.padStart(BLOCK_SIZE));
  };
  const outcome = await readEpisodes({ size: size ?? 3 * BLOCK_SIZE, slices }, {});
  return { refusal: outcome.ok ? undefined : outcome.refusal.message, blanksRead };
}

async function expectLimit(name, most, textWith, weighted = {}) {
  Object.assign(weights, { episodes: 1, metricValues: 1 }, weighted);
  expect((await readPadded(textWith(most))).refusal).toBeUndefined();
  expect(await readPadded(textWith(most + 1))).toEqual({
    refusal: expect.stringContaining(`limit of ${name}`),
    blanksRead: 0,
  });
}

const metrics = (count) => Object.fromEntries(times(count, (index) => [`m${index}`, 1]));
const LIMITS = [
  ['10 million episodes', 100, (count) => times(count, () => ({ ci_out: 900 })), { episodes: 1e5 }],
  [
    '50 million values',
    500,
    (count) => times(count, () => ({ ci_out: 900, cost: 1 })),
    { metricValues: 1e5 },
  ],
  ['1,000 series', 1000, (count) => times(count, (at) => ({ series: `s${at}`, ci_out: 900 })), {}],
  ['64 metrics', 64, (count) => times(2, () => ({ ci_out: 900, ...metrics(count) })), {}],
] as const;

for (const [format, write] of Object.entries(FORMATS)) {
  test.each(LIMITS)(`${format} may reach %s, and stops at one more`, (name, most, rows, weighted) =>
    expectLimit(name, most, (count) => write(rows(count)), weighted),
  );
}

test('bare scores stop at the limit of episodes', () =>
  expectLimit('10 million episodes', 100, (count) => '0.1 0.2 0.3\n'.repeat(count), {
    episodes: 1e5,
  }));

const nested = (levels) => `{"ci_out":900,"x":${'['.repeat(levels - 1)}${']'.repeat(levels - 1)}}`;
test.each([
  ['an object', nested],
  ['JSON Lines', (levels) => `${nested(2)}\n${nested(levels)}\n`],
  ['the first of a list', (levels) => `[${nested(levels - 1)},${nested(2)}]`],
  ['the middle of a list', (levels) => `[${nested(2)},${nested(levels - 1)},${nested(2)}]`],
])('nesting in %s stops after 64 levels', (_, textWith) =>
  expectLimit('64 levels of nesting', 64, textWith),
);

test('a file over 2 GB is refused by its size', async () => {
  expect(await readPadded('ci_out\n900\n', 2 * 2 ** 30 + 1)).toEqual({
    refusal: expect.stringContaining('limit of 2 GB'),
    blanksRead: 0,
  });
});

test('gaps count towards the values as they are read', () =>
  expectLimit(
    '50 million values',
    500,
    (count) => `ci_out,cost\n900,1\n${'900,\n'.repeat(count - 1)}`,
    { metricValues: 1e5 },
  ));

test('a metric counts although its first cell is text', async () => {
  const row = (cell) => `${times(65, cell).join()}\n`;
  const text =
    row((index) => `m${index}`) + row((index) => (index ? 'x' : 1)) + row(() => 1).repeat(3);
  expect(await readPadded(text)).toEqual({
    refusal: expect.stringContaining('limit of 64 metrics'),
    blanksRead: 0,
  });
});
