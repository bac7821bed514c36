import { expect, test } from 'vitest';
import { readEpisodes } from '../../../src/core/formats/read';
import { sourceOfBytes } from '../../support/source';
import { rowsOf } from '../../support/episodes';

async function read(text, choices = {}, sliceSize = undefined) {
  const outcome = await readEpisodes(sourceOfBytes(Buffer.from(text), sliceSize), choices);
  const { series, warnings } = outcome.reading ?? expect.fail(outcome.refusal.message);
  const column = (name) =>
    series.map((one) => [one.name, rowsOf(one.episodes).map((row) => row[name])]);
  return { column: (name) => Object.fromEntries(column(name)), warnings: JSON.stringify(warnings) };
}

test.each([
  [[0, 0, 0], ['', '', ' '], undefined, 1],
  [[], ['alone'], undefined, 3],
  [[null], ['a', 'b'], undefined, 4],
  [[65535, 900, 65535], ['a', '', 'b'], 900, 0],
])(
  'a probe result of %j for %j has CI %s and fault code %i',
  async (scores, responses, ci, code) => {
    const { column } = await read(JSON.stringify({ scores, responses }));
    expect([column('ci_out'), column('fault_code')]).toEqual([
      { default: [ci] },
      { default: [code] },
    ]);
  },
);

test.each([
  ['0.1,,0.1,0.9,0.9,0.9', {}],
  ['0.1, , 0.1, 0.9, 0.9, 0.9,\n', {}],
  ['0.1\t\t0.1\n0.9\t0.9\t0.9\t', {}],
  ['0,1;;0,1;0,9;0,9;0,9', {}],
  ['[0.1,"x",0.1,0.9,0.9,0.9]', { skipBadRows: true }],
])('a gap in %j does not shift the next run', async (text, choices) => {
  for (const sliceSize of [1, 100]) {
    expect((await read(text, choices, sliceSize)).column('ci_out')).toEqual({
      default: [undefined, 0],
    });
  }
});

test('nodes that run the same model are followed by their id, and an empty one is named', async () => {
  const node = (node_id, ci_out) => ({ node_id, model: 'gpt', ci_out });
  const rounds = [
    [node(1, 1000), node(2, 2000)],
    [],
    [node(2, 2001), { node_name: 'idle', episodes: [] }],
  ];
  const { column, warnings } = await read(
    rounds.map((nodes) => JSON.stringify({ snapshot: { nodes } })).join('\n'),
  );
  expect(column('ci_out')).toEqual({ gpt: [1000], 'gpt (node 2)': [2000, 2001] });
  expect(warnings).toMatch(/without nodes.*idle/);
});

test('episodes beside a fleet are not dropped', async () => {
  const { column } = await read(
    '{"nodes":[{"name":"a","episodes":[{"ci_out":800}]}],"episodes":[{"ci_out":900}]}',
  );
  expect(Object.values(column('ci_out')).flat().sort()).toEqual([800, 900]);
});
