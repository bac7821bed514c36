import { describe, expect, test } from 'vitest';
import { fromRows } from '../../../../src/core/episodes/columns';
import { seededRandom } from '../../../../src/core/random';
import { boundOf } from '../../../../src/core/rules/language/bound';
import { shapesOf } from '../../../../src/core/rules/tuning/suggest/shapes';
import { seasonalMonth } from '../../../support/traffic';
import { suggestFor, tuningOf } from './tuning-of';

const incident = (from) => ({ id: `${from}`, axis: 'episode', from, to: from + 9 });
const startOf = (starts, index) =>
  starts.find((from) => index + 1 >= from && index + 1 < from + 10);
const rowsOf = (length, rowAt) => fromRows(Array.from({ length }, (_, index) => rowAt(index)));
// It dips for ten episodes at each start, and for a single one, deeper, at every 37th.
const dipping = (starts, depthAt = () => 20) =>
  rowsOf(600, (index) => {
    const start = startOf(starts, index);
    return { x: start ? depthAt(start) : index % 37 === 0 ? 3 : 50 + (index % 7) };
  });
const cardsFor = async (when, episodes, starts, options) =>
  (await suggestFor(tuningOf({ when }, episodes, starts.map(incident)), options)).suggestions;

describe('one metric', () => {
  const starts = [90, 200, 310];

  test('turns the bound round and waits out the noise', async () => {
    const draft = { when: 'x > 54', clearWhen: 'x < 52' };
    const found = await suggestFor(tuningOf(draft, dipping(starts), starts.map(incident)));
    expect(found.suggestions[0]).toMatchObject({
      changes: { when: expect.stringMatching(/^x < [34]\d$/), clearWhen: undefined },
      score: { caught: 3, missed: 0, false: 0 },
      fragile: false,
    });
    expect([2, 3]).toContain(found.suggestions[0].changes.for);
    expect(found.check).toBeUndefined();
  });

  test('keeps away from both ends of the thresholds that score alike', async () => {
    // Every threshold from 56 to 99 catches all three and nothing else.
    const series = rowsOf(400, (index) => ({ x: startOf(starts, index) ? 100 : 50 + (index % 7) }));
    const [{ changes }] = await cardsFor('x > 99', series, starts);
    expect(boundOf(changes.when).threshold).toBeGreaterThan(60);
    expect(boundOf(changes.when).threshold).toBeLessThan(85);
  });

  test('offers a rule that fires sooner, where the incidents build up', async () => {
    const series = rowsOf(400, (index) => {
      const start = startOf(starts, index);
      return { x: start ? 61 + 5 * (index + 1 - start) : 50 + (index % 7) };
    });
    const cards = await cardsFor('x > 100', series, starts);
    const soonest = cards.find(({ score }) => score.delay.episodes <= 0);
    expect(soonest.score.score).toBe(1);
  });

  test.each([1, 2, 3])('gives each noisy incident one close firing (seed %i)', async (seed) => {
    const random = seededRandom(seed);
    const noise = () => random() + random() + random() + random() - 2;
    const incidents = [
      [101, 125],
      [301, 320],
      [481, 510],
    ].map(([from, to]) => ({ ...incident(from), to }));
    const series = rowsOf(600, (index) => {
      const inside = incidents.some(({ from, to }) => from <= index + 1 && index + 1 <= to);
      return { x: inside ? 50 + 16 * noise() : index % 170 === 50 ? 60 : 20 + 10 * noise() };
    });
    const { suggestions } = await suggestFor(tuningOf({ when: 'x > 45' }, series, incidents));
    const [best] = suggestions;
    expect(best).toMatchObject({
      score: { score: 1 },
      summary: { firings: 3 },
      overlong: undefined,
    });
    // The incidents hold 75 episodes, and the first card waits a few of them for a safer margin.
    expect(best.summary.episodesFiring).toBeGreaterThan(55);
    const soonest = suggestions.find(({ aim }) => aim === 'earliest');
    expect(soonest.score.score).toBe(1);
    expect(soonest.score.delay.episodes).toBeLessThanOrEqual(3);
    const leastOpen = suggestions.find(({ aim }) => aim === 'leastOpen');
    expect(leastOpen.score.score).toBe(1);
    expect(leastOpen.summary.episodesFiring).toBeLessThan(best.summary.episodesFiring / 1.9);
  });

  test('says when a rule fires for far longer than the incidents', async () => {
    const series = rowsOf(300, (index) => ({ x: +(index >= 99 && index < 139) }));
    const cards = await cardsFor('x > 0', series, [100]);
    expect(cards.find(({ kind }) => kind === 'plain').overlong).toBe(4);
  });

  test('finds a value that has stopped dipping, though most values pass its threshold', async () => {
    const series = rowsOf(400, (index) => ({
      x: startOf(starts, index) || index % 5 > 0 ? 50 + ((index * 3) % 7) : 0,
    }));
    const cards = await cardsFor('x > 99', series, starts);
    const best = cards.find(({ kind, score }) => kind === 'plain' && score.score === 1);
    expect(boundOf(best.changes.when).threshold).toBeLessThan(50);
  });

  test.each([
    ['x', 100, 99, 'x < 100'],
    ['x', 3, 4, 'x > 3'],
    ['answers_changed', 0, 1, 'answers_changed > 0'],
  ])('a step of %s from %i to %i needs nothing complex', async (name, usual, odd, when) => {
    const many = [50, 150, 250, 350, 450, 550, 650, 750];
    const series = rowsOf(800, (index) => ({ [name]: startOf(many, index) ? odd : usual }));
    const [first] = await cardsFor(`${name} > 50`, series, many);
    expect(first.changes.when).toBe(when);
  });

  test('passes over a metric without a name', async () => {
    const series = rowsOf(100, (index) => ({ x: 5, '': index % 7 }));
    expect(await cardsFor('x > 1', series, [50])).toEqual([]);
  });

  test('offers nothing for a flat series', async () => {
    expect(await cardsFor('x > 1', fromRows(Array(100).fill({ x: 5 })), [50])).toEqual([]);
  });
});

describe('several metrics and shapes', () => {
  const starts = [90, 200, 310];
  const raised = (some, index) => (startOf(some, index) ? 90 : 50 + (index % 7));

  test('a month with cycles is caught whole, for at least 9 seeds of 10', async () => {
    const firsts = [];
    for (let seed = 1; seed <= 10; seed++) {
      const { episodes, incidents } = seasonalMonth(seed);
      const { suggestions } = await suggestFor(
        tuningOf({ when: 'latency > 0' }, episodes, incidents),
      );
      firsts.push(suggestions[0]);
    }
    const good = firsts.filter(({ score }) => score.caught === 3 && score.false <= 1);
    expect(good.length).toBeGreaterThanOrEqual(9);
    for (const { changes, fragile } of good) {
      expect(changes.when).toMatch(/usual\(latency, 1d\).* OR .*quality|quality.* OR .*usual/);
      expect(fragile).toBe(false);
    }
  }, 120_000);

  test('a plain threshold that does the job is not outdone by anything more complex', async () => {
    const series = rowsOf(400, (index) => ({ a: raised([90], index), b: raised(starts, index) }));
    const [first] = await cardsFor('a > 0', series, starts);
    expect(first).toMatchObject({
      kind: 'plain',
      changes: { when: expect.stringMatching(/^b > /) },
    });
  });

  test('an OR joins two metrics, unless the search is kept to one', async () => {
    const series = rowsOf(400, (index) => ({
      a: raised([90, 310], index),
      'b (ms)': raised([200], index),
    }));
    const [first] = await cardsFor('a > 0', series, starts);
    expect(first.changes.when).toMatch(/^a > \d+ OR `b \(ms\)` > \d+$/);
    expect(first.score).toMatchObject({ caught: 3, false: 0 });
    const narrowed = await cardsFor('a > 0', series, starts, { everyMetric: false });
    expect(narrowed.map(({ changes }) => changes.when).join()).not.toContain('b (ms)');
  });

  test('a counter is judged by how fast it rises, and never by how far it has got', async () => {
    let errors = 0;
    const series = rowsOf(400, (index) => ({
      a: raised([90, 200], index),
      row: index,
      left: 9000 - 3 * index,
      errors: (errors += startOf([310], index) ? 20 : index % 3),
    }));
    const cards = await cardsFor('a > 0', series, starts);
    expect(cards[0].changes.when).toMatch(/^a > \d+ OR delta\(errors, 2\) > \d+$/);
    expect(cards.map(({ changes }) => changes.when).join()).not.toMatch(/row|left/);
  });

  test('the cards of many metrics are ranked far less often than once a shape', async () => {
    const series = rowsOf(30, (index) =>
      Object.fromEntries(Array.from({ length: 100 }, (_, at) => [`m${at}`, (index + at) % 3])),
    );
    let updates = 0;
    await cardsFor('m0 > 0', series, [10], { show: () => updates++ });
    expect(updates).toBeLessThan(shapesOf(tuningOf({ when: 'm0 > 0' }, series), true).length / 3);
  });

  test('an OR catches an incident before its other half has a history, and resolves', async () => {
    const random = seededRandom(1);
    const marked = [30, 400, 560];
    const series = rowsOf(720, (index) => {
      const level = (index % 24 < 12 ? 100 : 400) * (index % 168 < 120 ? 1 : 3);
      return {
        time: index * 3_600_000,
        a: level + 10 * random() + (startOf([400, 560], index) ? 80 : 0),
        b: raised([30], index),
      };
    });
    const [first] = await cardsFor('a > 0', series, marked);
    expect(first.changes.when).toMatch(/usual\(a, 7d\)/);
    expect(first.score).toMatchObject({ caught: 3, false: 0 });
    expect(first.overlong).toBeUndefined();
  });

  test('a jump from a flat history gets a z-score that a person would write', async () => {
    const series = rowsOf(400, (index) => ({ x: startOf(starts, index) ? 90 : 0 }));
    const cards = await cardsFor('zscore(x, 12) > 1', series, starts, { everyMetric: false });
    expect(cards[0].score.score).toBe(1);
    for (const { changes } of cards) expect(boundOf(changes.when).threshold).toBeLessThan(20);
  });

  test('scores are bounded in percent, and flags at zero', async () => {
    const series = rowsOf(400, (index) => ({
      ci_out: startOf([90, 310], index) ? 50_000 : 0,
      fault: Boolean(startOf([200], index)),
    }));
    const [first] = await cardsFor('ci > 45%', series, starts);
    expect(first.changes.when).toMatch(/^ci > [2-5]\d% OR fault > 0$/);
  });

  test.each([
    ['an hour', 1, []],
    ['ten days', 240, ['1d']],
    ['a month', 720, ['1d', '7d']],
  ])('%s of data has the periods that it can show', (_, hours, periods) => {
    const series = rowsOf(hours * 12, (index) => ({ time: index * 300_000, x: index % 7 }));
    const subjects = shapesOf(tuningOf({ when: 'x > 1' }, series), true).map(({ when }) => when);
    expect(['1d', '7d'].filter((one) => subjects.join().includes(`usual(x, ${one})`))).toEqual(
      periods,
    );
  });

  test('the first cards come after one shape, and the last are the result', async () => {
    const series = rowsOf(400, (index) => ({ a: raised([90], index), b: raised(starts, index) }));
    const shown = [];
    const cards = await cardsFor('a > 0', series, starts, { show: (found) => shown.push(found) });
    expect(shown[0].suggestions[0].score.caught).toBe(1);
    expect(shown.at(-1).suggestions).toEqual(cards);
    expect(cards[0].score.caught).toBe(3);
  });
});

describe('honest figures', () => {
  const starts = [90, 200, 310, 420, 530];
  const tuned = (series) => suggestFor(tuningOf({ when: 'x > 1' }, series, starts.map(incident)));

  test('every card is checked on later incidents', async () => {
    const { suggestions, check } = await tuned(dipping(starts));
    expect(check).toMatchObject({ tunedOn: 3, later: { caught: 2, false: 0 } });
    for (const card of suggestions)
      expect(card.check.later).toMatchObject({ caught: 2, missed: 0 });
  });

  test('a fit that needs the later incidents gets no credit for them', async () => {
    const series = rowsOf(600, (index) => ({
      x: startOf(starts.slice(0, 3), index) ? 90 : 50 + (index % 7),
      y: startOf(starts.slice(3), index) ? 90 : 50 + (index % 7),
    }));
    const [first] = (await tuned(series)).suggestions;
    expect(first).toMatchObject({
      kind: 'either',
      score: { score: 1 },
      check: { later: { caught: 0, missed: 2 } },
    });
  });

  test('the later episodes have no say in the rule that is checked', async () => {
    const [low, high] = await Promise.all(
      [35, 99].map((later) => tuned(dipping(starts, (start) => (start > 400 ? later : 20)))),
    );
    expect(low.check.changes).toEqual(high.check.changes);
    expect(high.check.later).toMatchObject({ caught: 0, missed: 2 });
  });

  test('nor in the shapes that are tried for it', async () => {
    // The incidents treble a level that swings widely by day, so only a ratio suits them all.
    const daily = (last) =>
      rowsOf(600, (index) => ({
        time: index * 3_600_000,
        x:
          index === 599
            ? last
            : 2 ** Math.abs((index % 24) - 12) *
              (1 + (index % 7) / 10) *
              (startOf(starts, index) ? 3 : 1),
      }));
    const [positive, zero] = await Promise.all([1, 0].map((last) => tuned(daily(last))));
    expect(positive.check.changes.when).toContain('x / usual(x, 1d)');
    expect(zero.check.changes).toEqual(positive.check.changes);
  });

  test.each([1, 2, 3, 4, 5])('a fit to pure noise is called fragile (seed %i)', async (seed) => {
    const random = seededRandom(seed);
    const noise = () => random() + random() + random();
    const series = rowsOf(3000, () => ({ x: noise(), y: noise() }));
    const [first] = await cardsFor('x > 1', series, [500, 1400, 2500]);
    expect(first.fragile).toBe(true);
  });
});

describe('without incidents', () => {
  test('keeps to a budget, and never by firing all the time', async () => {
    const cards = await cardsFor('x < 1', dipping([90, 200, 310]), [], { budget: 4 });
    expect(cards.length).toBeGreaterThan(0);
    for (const { summary } of cards) {
      expect(summary.firings).toBeGreaterThan(0);
      expect(summary.firings).toBeLessThanOrEqual(4);
      expect(summary.episodesFiring).toBeLessThan(150);
    }
  });

  test('offers a departure from the usual level only for a metric with a cycle', async () => {
    const { episodes } = seasonalMonth(1, { step: 900_000 });
    const unusual = async (when) =>
      (await cardsFor(when, episodes, [])).find(({ aim }) => aim === 'unusual')?.changes.when;
    expect(await unusual('latency > 700')).toMatch(/^latency - usual\(latency, [17]d\) > \d+$/);
    expect(await unusual('quality < 0.8')).toBeUndefined();
  });
});
