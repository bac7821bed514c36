import { expect, test } from '@playwright/test';
import { compileExpression } from 'filtrex';
import { authorityLevel } from '../../src/core/episodes/bands';
import { missingColumn } from '../../src/core/episodes/columns';
import { seededRandom } from '../../src/core/random';
import { advance, initialState } from '../../src/core/rules/engine/advance';
import { explain } from '../../src/core/rules/engine/explain';
import { evaluateCondition } from '../../src/core/rules/language/evaluation/evaluate';
import { scoreOfStep } from '../../src/core/rules/language/evaluation/score-steps';
import { compileRule } from '../../src/core/rules/rule';
import { PACKS } from '../../src/core/rules/starters';
import { BY_HAND, handWritten } from '../support/hand-written-rules';
import { report, timeEach } from '../support/measure';
import { replayRule } from '../support/rule-cases';

const LENGTH = 1_000_000;

/** An episode a second. Calm and troubled stretches take turns, and CI is noisy in both. */
function largeFrame() {
  const random = seededRandom(4);
  const names = ['ci_out', 'ci_ema_out', 'al_out', 'fault', 'ghost_confirmed', 'answers_changed'];
  const columns = new Map(names.map((name) => [name, missingColumn(name, LENGTH)]));
  const [ci, ema, al, fault, ghost, changed] = columns.values();
  const time = new Float64Array(LENGTH).map((_, at) => 1.7e12 + at * 1000);
  for (let at = 0, troubled = false, smooth = 0; at < LENGTH; at++) {
    if (random() < (troubled ? 0.02 : 0.005)) troubled = !troubled;
    ci[at] = Math.round(65535 * (troubled ? 0.25 + 0.7 * random() : 0.47 * random()));
    ema[at] = smooth = Math.round(0.3 * ci[at] + 0.7 * smooth);
    al[at] = authorityLevel(smooth);
    fault[at] = +(al[at] === 4);
    ghost[at] = +(random() < 0.002);
    changed[at] = +troubled;
  }
  return { episodes: { length: LENGTH, columns: columns.set('time', time) }, offset: 0 };
}

const ruleOf = (when) => compileRule({ name: 'Timed', when });

for (const [pack, { title }] of Object.entries(PACKS)) {
  test(`${title} replay over a million episodes`, async () => {
    const { episodes } = largeFrame();
    const { columns } = episodes;
    const rules = Object.values(PACKS[pack].rules).map(compileRule);
    const engine = () => rules.map((rule) => replayRule(rule, episodes));
    const loop = () =>
      BY_HAND[pack].map(([name, bounds]) =>
        handWritten(columns.get(name), columns.get('time'), bounds),
      );
    const expected = loop();
    for (const [at, { firings, notices }] of engine().entries()) {
      expect(firings.firingFrom.join()).toBe(expected[at].firings.join());
      expect(notices.episode.join()).toBe(expected[at].notices.join());
    }
    const times = await timeEach({ engine, loop }, 15);
    const firings = expected.reduce((sum, one) => sum + one.firings.length, 0);
    report(`${title}, a million episodes, ${firings} firings`, times.engine, 'ms');
    report('  against a hand-written loop', times.engine / times.loop, 'x', { atMost: 3 });
  });
}

test('a condition against filtrex', async () => {
  const frame = largeFrame();
  const { columns } = frame.episodes;
  const rows = Array.from(columns.get('ci_out'), (ci, at) => ({
    ci: scoreOfStep(ci),
    ema: scoreOfStep(columns.get('ci_ema_out')[at]),
  }));
  const { when } = ruleOf('ci > 0.45 AND ema > 0.3');
  const filter = compileExpression('ci > 0.45 and ema > 0.3');
  const waver = () => evaluateCondition(when, frame);
  const filtrex = () => {
    const truths = new Uint8Array(LENGTH);
    for (let at = 0; at < LENGTH; at++) truths[at] = filter(rows[at]);
    return truths;
  };
  expect(Buffer.compare(waver(), filtrex())).toBe(0);
  const times = await timeEach({ waver, filtrex }, 15);
  report('ci > 0.45 AND ema > 0.3, a million episodes', times.waver, 'ms');
  report('  filtrex, on rows built beforehand', times.filtrex, 'ms');
  report('  times as fast', times.filtrex / times.waver, 'x', { atLeast: 10 });
});

/** A collection comes every few calls. In a fixed order it can fall on one side alone, so the order is drawn. */
function meanTimes(works, rounds = 12) {
  const random = seededRandom(7);
  const totals = works.map(() => 0);
  for (const work of works) work();
  for (let round = 0; round < rounds; round++) {
    for (const side of random() < 0.5 ? [0, 1] : [1, 0]) {
      const start = performance.now();
      works[side]();
      totals[side] += performance.now() - start;
    }
  }
  return totals.map((total) => total / rounds);
}

test('a long window costs what a short one does', async () => {
  const frame = largeFrame();
  const calls = ['avg', 'sum', 'min', 'max', 'stddev', 'zscore', 'delta', 'ago', 'usual'].map(
    (name) => `${name}(ci`,
  );
  for (const call of [...calls, 'count(ci > 45%']) {
    for (const unit of ['', 's']) {
      const [short, long] = meanTimes(
        [10, 10_000].map((size) => {
          const { when } = ruleOf(`${call}, ${size}${unit}) > 0.4`);
          return () => evaluateCondition(when, frame);
        }),
      );
      report(`${call}, 10${unit}), a million episodes`, short, 'ms');
      report(`  a window of 10,000${unit} against that`, long / short, 'x', { atMost: 2 });
    }
  }
  const oneMore = (period) => {
    const rule = ruleOf(`avg(ci - usual(ci, ${period}), 1m) > 10%`);
    return () => Array.from({ length: 200 }, () => advance(rule, initialState(LENGTH - 1), frame));
  };
  const { short, long } = await timeEach({ short: oneMore('5m'), long: oneMore('2d') }, 9);
  report('One more episode of a rule with usual(ci, 5m)', short / 200, 'ms');
  report('  a period of 2d against that', long / short, 'x', { atMost: 2 });
});

test('one more episode, and one explanation, after a million', async () => {
  const frame = largeFrame();
  const rule = ruleOf('avg(ci, 10m) > 30% AND ema > 45%');
  const times = await timeEach({
    whole: () => advance(rule, initialState(), frame),
    next: () => advance(rule, initialState(LENGTH - 1), frame),
    explained: () => explain(rule, frame, LENGTH - 1),
  });
  report('A rule with a window, a million episodes', times.whole, 'ms');
  report('  one more episode', times.next, 'ms');
  report('  as a share of the whole', times.next / times.whole, 'x', { atMost: 0.05 });
  report('  explaining the last episode', times.explained, 'ms');
});
