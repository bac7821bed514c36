import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { BLOCK_SIZE } from '../../../src/core/formats/text/blocks';
import { StreamedFleet } from '../../../src/core/formats/readers/streamed-fleet';
import { readEpisodes } from '../../../src/core/formats/read';
import { outcomeOf, read } from './reading';

const episodes = fc.array(fc.record({ ci_out: fc.integer({ min: 200, max: 65535 }) }));
const shuffled = (entries) =>
  entries.chain((all) =>
    fc.shuffledSubarray(all, { minLength: all.length }).map(Object.fromEntries),
  );
const objectOf = (model, requiredKeys) =>
  shuffled(fc.record(model, { requiredKeys }).map(Object.entries));
const labels = { node_id: fc.nat(2), node_name: fc.constantFrom('east', 'west') };
const node = fc.oneof(
  {
    arbitrary: objectOf({ ...labels, episodes, tags: fc.constant(['a']) }, ['episodes']),
    weight: 9,
  },
  objectOf({ ...labels, ci_out: fc.constant(900) }, ['ci_out']),
  objectOf({ episodes, nodes: fc.constant([{ ci_out: 700 }]) }, ['episodes']),
);
const fleet = objectOf(
  { nodes: fc.array(node, { maxLength: 5 }), time: fc.constant(1.7e9), name: fc.constant('all') },
  ['nodes'],
);

test('a fleet gives the same outcome in slices as whole', async () => {
  await fc.assert(
    fc.asyncProperty(fleet, fc.nat(2), async (value, indent) => {
      const text = JSON.stringify(value, null, indent);
      const streamed = await outcomeOf(text);
      const whole = vi.spyOn(StreamedFleet.prototype, 'openNode').mockReturnValue(undefined);
      const expected = await outcomeOf(text);
      whole.mockRestore();
      expect(streamed).toEqual(expected);
    }),
    { seed: 6, numRuns: 400 },
  );
});

test('nodes may be longer than a block, and named after their episodes', async () => {
  const list = Array.from({ length: 9000 }, (_, index) => ({ ci_out: index }));
  const nodes = ['east', 'west'].map((name) => ({ episodes: list, node_name: name }));
  expect((await read(JSON.stringify({ nodes }))).rows).toEqual(
    ['east', 'west'].flatMap((series) => list.map((episode) => ({ series, ...episode }))),
  );
});

test('a bad value in a node is refused before the rest is read', async () => {
  const start = '{"nodes":[{"node_name":"east","episodes":[{"al_out":1},{"al_out":7},';
  const slices = async function* () {
    // The offer to point at fields looks at the first 2 MB.
    yield Buffer.from(start.padEnd(40 * BLOCK_SIZE));
    throw new Error('Read on');
  };
  expect(await readEpisodes({ size: 80 * BLOCK_SIZE, slices }, {})).toMatchObject({
    refusal: { message: expect.stringMatching(/series .east., episode 2, al_out is 7/) },
  });
});
