import fc from 'fast-check';
import { expect, test } from 'vitest';
import { importInto } from '../../support/episodes';
import { watchedSeries } from '../../support/watched-series';
import { startApi } from '../../support/workspace';

const HIGH = { name: 'High', when: 'ci > 40%' };
const [CALM, BAD] = [0.1, 0.9];
const PAGES = { lanes: { offset: 0, size: 12 }, firings: { offset: 0, size: 100 } };

/** One live series, and the ways to change the rule "high" and to see where it stands. */
async function live() {
  const { api } = await startApi();
  for (const { id } of api.rules.list()) await api.rules.remove(id);
  const series = await watchedSeries(api);
  const save = (changes = {}) => api.rules.save({ id: 'high', rule: { ...HIGH, ...changes } });
  const listed = async () => (await api.rules.statuses()).high.state;
  const firings = async () => {
    const viewport = { axis: 'episode', range: { from: 1, to: 100 }, bins: 100 };
    return (await api.timeline.view({}, viewport, PAGES)).firings.rows;
  };
  const open = async () => (await firings()).filter(({ to }) => to === undefined);
  return { api, ...series, save, listed, firings, open };
}

/** A number is an episode, and an object saves the rule with those changes. */
async function after(steps) {
  const all = await live();
  for (const step of steps)
    await (typeof step === 'object' && step ? all.save(step) : all.append([step]));
  return all;
}

test.each([
  ['has seen no episode', [BAD, {}], 'waiting'],
  [
    'was added after its limit would have been spent',
    [BAD, CALM, { triggerLimit: 1 }, BAD],
    'firing',
  ],
  ['was added during a breach', [BAD, BAD, { for: 2 }, BAD], 'pending'],
  ['was loosened while firing', [{}, BAD, { when: 'ci > 95%' }], 'firing'],
  ['was loosened, and saw one more', [{}, BAD, { when: 'ci > 95%' }, BAD], 'quiet'],
  ['was made critical while firing', [{}, BAD, { severity: 'critical' }], 'firing'],
  ['now reads what the series lacks', [{}, BAD, { when: 'ghost' }], 'firing'],
  ['was enabled again', [{}, BAD, { enabled: false }, {}], 'waiting'],
  ['spent its limit', [{ triggerLimit: 1 }, BAD, CALM, BAD], 'stopped'],
  ['lost its values', [{}, CALM, null, null, null], 'blind'],
  ['has no full window yet', [{ when: 'avg(ci, 9) > 40%' }, BAD], 'no-data'],
  ['was edited to need history', [{}, CALM, { when: 'ci > usual(ci, 9)' }, BAD], 'short-history'],
  [
    'has long waited for it',
    [{}, CALM, { when: 'ci > usual(ci, 9)' }, BAD, BAD, BAD],
    'short-history',
  ],
  ['has seen one period', [{ when: 'ci > usual(ci, 2)' }, CALM, CALM, BAD], 'short-history'],
  [
    'has two periods behind it',
    [CALM, CALM, CALM, CALM, { when: 'ci > usual(ci, 2)' }, BAD],
    'firing',
  ],
])('a live rule that %s', async (_, steps, state) => {
  expect(await (await after(steps)).listed()).toBe(state);
});

test('the list says that a rule fires exactly when the Timeline has an open firing', async () => {
  const step = fc.constantFrom(
    ...[CALM, BAD, BAD, null, {}, { for: 2 }, { triggerLimit: 1 }, { enabled: false }],
    ...[{ when: 'ci > 95%' }, { series: ['other'] }, { validUntil: '2026-01-01T02:00:00Z' }],
  );
  const property = fc.asyncProperty(fc.array(step, { maxLength: 8 }), async (steps) => {
    const { listed, open } = await after([{}, ...steps]);
    expect((await listed()) === 'firing').toBe((await open()).length > 0);
  });
  await fc.assert(property, { numRuns: 40 });
});

const WRITERS = {
  saving: ({ save }, changes) => save(changes),
  importing: ({ api }, changes) => {
    const rules = [{ ...HIGH, ...changes }];
    return api.rules.import(
      JSON.stringify({ format: 'waver-rules', version: 1, rules }),
      'replace',
    );
  },
  restoring: ({ api }) => api.rules.restore('high', 1),
};

test.each(
  Object.keys(WRITERS).flatMap((writer) => [
    [writer, { enabled: false }, 0],
    [writer, { series: ['other'] }, 0],
    [writer, { validUntil: '2020-01-01' }, 0],
    [writer, { cooldown: 5 }, 1],
  ]),
)('%s a version with %j leaves %i firing open', async (writer, changes, count) => {
  const all = await after([changes, {}, BAD]);
  await WRITERS[writer](all, changes);
  expect([(await all.firings()).length, (await all.open()).length]).toEqual([1, count]);
});

test.each([
  ['keeps a firing open when the rule follows', false, 1],
  ['ends a firing when the rule stays with a namesake', true, 0],
])('renaming a series %s', async (_, hasNamesake, count) => {
  const { api, id, save, append, open } = await live();
  await api.catalogue.rename('series', id, 'bot');
  if (hasNamesake) await importInto(api, 'series,ci\nbot,10%');
  await save({ series: ['bot'] });
  await append([BAD]);
  await api.catalogue.rename('series', id, 'assistant');
  expect(await open()).toHaveLength(count);
});
