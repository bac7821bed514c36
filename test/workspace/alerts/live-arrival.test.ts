import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fromRows, viewOf } from '../../../src/core/episodes/columns';
import { advance, initialState } from '../../../src/core/rules/engine/advance';
import { compileRule } from '../../../src/core/rules/rule';
import { loadArrivalFrame } from '../../../src/workspace/alerts/arrival';
import { labelOf } from '../../../src/workspace/series/labels';
import { importInto } from '../../support/episodes';
import { startApi } from '../../support/workspace';

/** Two series that gain episodes together, after `known` each. */
async function twoSeries() {
  const { api, workspace } = await startApi();
  await importInto(api, 'series,cost\na,1\nb,1');
  const records = workspace.store.all('series');
  return (rule, both, known) => {
    const arrivals = both.map((episodes, index) => ({
      series: records.find(({ name }) => name === 'ab'[index]),
      before: viewOf(episodes, { start: 0, end: known }),
      added: viewOf(episodes, { start: known, end: episodes.length }),
    }));
    return loadArrivalFrame(workspace, rule, arrivals[0], arrivals);
  };
}

const episodesOf = (costs, timed, lag = 0) =>
  fromRows(costs.map((cost, at) => (timed ? { cost, time: at * 60_000 + lag } : { cost })));

test.each([true, false])('a named series is cut to what is read (times: %s)', async (timed) => {
  const rule = compileRule({ name: 'Gap', when: 'avg(cost - cost(b), 3) > 0' });
  const long = episodesOf(Array(1000).fill(1), timed);
  const frame = await (await twoSeries())(rule, [long, long], 999);
  expect(frame.others.get('b')).toMatchObject({ offset: 997, episodes: { length: 3 } });
});

test('the cut changes no result', async () => {
  const frameFor = await twoSeries();
  const costs = fc.array(fc.nat(9), { minLength: 12, maxLength: 12 });
  const whens = fc.constantFrom('cost > cost(b)', 'avg(cost(b), 3) > 4', 'max(cost(b), 2m) > cost');
  const lags = fc.constantFrom(0, -90_000, 150_000);
  await fc.assert(
    fc.asyncProperty(
      costs,
      costs,
      whens,
      fc.boolean(),
      lags,
      fc.nat(11),
      async (a, b, when, timed, lag, known) => {
        const rule = compileRule({ name: 'Gap', when });
        const [own, other] = [episodesOf(a, timed), episodesOf(b, timed, lag)];
        const others = new Map([['b', { episodes: other, offset: 0 }]]);
        const statesOn = (frame) => advance(rule, initialState(known), frame).replay.states;
        expect(statesOn(await frameFor(rule, [own, other], known))).toEqual(
          statesOn({ episodes: own, offset: 0, others }),
        );
      },
    ),
  );
});

test.each([
  ['probe', 'Capital? (llama)'],
  ['import', 'Capital?'],
])('a series from a %s is called %s', async (origin, label) => {
  const { store } = (await startApi()).workspace;
  await store.transact((draft) =>
    draft.put('datasets', { id: 'd', name: 'llama', origin, createdAt: 0 }),
  );
  expect(labelOf(store, { name: 'Capital?', datasetId: 'd' })).toBe(label);
});
