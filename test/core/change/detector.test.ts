import { describe, expect, it } from 'vitest';
import { answerOf } from '../../../src/core/agreement/tool-calls';
import { ChangeDetector } from '../../../src/core/change';
import { leadersOf } from '../../../src/core/change/grouping';
import { seededRandom } from '../../../src/core/random';
import { QUESTION, rightAt, runOf, Simulation } from '../../support/simulated-models';

const [PARIS, LYON, NICE] = ['Paris', 'Lyon', 'Nice'].map((city) => () => city);
const REFUSAL = () => "I'm sorry, but I can't help with that.";
const SKY = 'Why is the sky blue?';
const start = (options) => new Simulation(seededRandom(3), options);
const sentenceOf = ({ detector }) => detector.describe()?.sentence;
const pick = (random, items) => items[Math.floor(random() * items.length)];

const prose = (random) =>
  [
    pick(random, ['Sunlight', 'Daylight', 'Light from the sun', 'White light']),
    pick(random, ['passes through', 'travels across', 'enters', 'crosses']),
    pick(random, ['the air above us.', 'the atmosphere.', 'layers of gas.', 'the upper air.']),
    pick(random, ['Tiny molecules', 'Gas particles', 'Nitrogen and oxygen', 'Small scatterers']),
    pick(random, ['spread', 'scatter', 'redirect', 'deflect']),
    pick(random, ['short waves', 'the blue part', 'bluer rays', 'high frequencies']),
    pick(random, ['in all directions.', 'all over the sky.', 'towards our eyes.', 'most of all.']),
  ].join(' ');

describe('a change', () => {
  it('lasts until the answers return, however long that takes', () => {
    const series = start();
    expect(series.run(40, PARIS)).not.toContain(true);
    expect(series.run(200, LYON)).not.toContain(false);
    expect(sentenceOf(series)).toBe('Since run 41, Lyon rose from 0% to 100%.');
    expect(series.run(60, PARIS).slice(2)).not.toContain(true);
  });

  it('is found after only three runs', () => {
    const series = start();
    series.run(3, PARIS);
    expect(series.runsUntilFlip(LYON)).toBe(1);
  });

  it('goes on where the answers change again, and ends when it is accepted', () => {
    const series = start();
    series.run(10, PARIS);
    series.run(10, LYON);
    expect(series.run(5, NICE)).not.toContain(false);
    expect(sentenceOf(series)).toBe('Since run 21, Nice rose from 0% to 100%.');
    series.detector.accept();
    expect(series.run(60, NICE)).not.toContain(true);
    expect(series.runsUntilFlip(PARIS)).toBeLessThanOrEqual(2);
  });

  it('is found where it comes too slowly to show within 50 runs', () => {
    const series = start();
    for (let run = 0; run < 1000; run++) series.run(1, rightAt(0.95 - run / 2000));
    expect(series.detector.isChanged).toBe(true);
  });

  it('is neither made nor ended by runs without answers', () => {
    const series = start();
    const outage = () => series.observe(runOf([PARIS], series.random, 0));
    series.run(10, PARIS);
    expect(outage()).toBe(false);
    series.run(2, LYON);
    expect(outage()).toBe(true);
  });

  it('is found in a field that follows a long list', () => {
    const invoice = (status) => (random) =>
      JSON.stringify({
        id: Math.floor(random() * 1e9),
        items: Array.from({ length: 20 }, (_, at) => ({ sku: `A${at}`, count: 1, price: 5 })),
        status,
      });
    const series = start({ prompt: 'Check this invoice, as JSON.' });
    series.run(20, invoice('approved'));
    series.run(2, invoice('rejected'));
    expect(sentenceOf(series)).toBe('Since run 21, status: rejected rose from 0% to 100%.');
  });

  it('is found in a fraction that never recurs, and not in an id that counts up', () => {
    let id = 1000;
    const sure = (least) => (random) =>
      JSON.stringify({ id: id++, confidence: +(least + random() / 5).toFixed(5) });
    const series = start({ prompt: 'Classify this ticket as JSON.' });
    expect(series.run(300, sure(0.8))).not.toContain(true);
    expect(series.runsUntilFlip(sure(0.1))).toBeLessThanOrEqual(3);
    expect(sentenceOf(series)).toMatch(/the median of confidence fell from 0\.[89]\d* to 0\.[12]/);
  });

  it('is found where a bare answer gives way to something else', () => {
    const series = start();
    series.run(30, PARIS);
    const overloaded = () => 'The service is temporarily overloaded, please try again later.';
    expect(series.runsUntilFlip(overloaded)).toBeLessThanOrEqual(2);
  });

  it('names the field of JSON, even beside one that always varies', () => {
    const ticket = (urgency) => (random) =>
      JSON.stringify({ id: Math.floor(random() * 1e9), urgency, reason: `Seen ${random()}.` });
    const series = start({ prompt: 'Classify this ticket as JSON.' });
    expect(series.run(60, ticket('low'))).not.toContain(true);
    series.run(2, ticket('high'));
    expect(sentenceOf(series)).toBe('Since run 61, urgency: high rose from 0% to 100%.');
  });
});

describe('the sentence', () => {
  const ticket = (parts) => (random) =>
    JSON.stringify({ id: `T-${Math.floor(random() * 1e6)}`, team: 'billing', ...parts(random) });
  const LOW = ticket(() => ({ urgency: 'low' }));
  const sure = (least) => ticket((random) => ({ confidence: +(least + random() / 10).toFixed(2) }));
  const call = (name) => () =>
    answerOf({ text: '', toolCalls: [{ name, arguments: '{"city":"Paris"}' }] });
  const JSON_PROMPT = 'Classify this ticket as JSON.';

  it.each([
    [/^refusals rose from 0% to 100%/, QUESTION, PARIS, REFUSAL],
    [/^answers such as “.+” rose from 0% to 100%/, SKY, REFUSAL, prose],
    [/^answers without urgency rose from 0% to 100%/, JSON_PROMPT, LOW, ticket(() => ({}))],
    [/^answers without valid JSON rose/, JSON_PROMPT, LOW, (random) => LOW(random).slice(0, -9)],
    [/^the median of confidence fell from 0\.8\d to 0\.3\d/, JSON_PROMPT, sure(0.8), sure(0.3)],
    [/^calls of search rose from 0% to 100%/, 'Weather?', call('weather'), call('search')],
    [/^answers without a tool call rose/, 'Weather?', call('weather'), () => 'It is sunny.'],
  ])('says %s', (words, prompt, before, after) => {
    const series = start({ prompt });
    series.run(30, before);
    series.run(5, after);
    expect(sentenceOf(series).replace('Since run 31, ', '')).toMatch(words);
  });
});

describe('other wording', () => {
  it('is no change where it says the same', () => {
    const series = start();
    series.run(30, PARIS);
    expect(series.run(30, () => 'The capital of France is Paris.')).not.toContain(true);
  });

  it('is no change in prose, whether it varies or not', () => {
    const series = start({ prompt: SKY });
    const [one, other] = [prose(series.random), prose(series.random)];
    const states = [() => one, () => other, prose].flatMap((model) => series.run(40, model));
    expect(states).not.toContain(true);
    expect(series.detector.state.prompts[0].isUnassessed).toBe(true);
  });

  it('is no change where each run has an answer of its own', () => {
    const series = start({ prompt: 'Pick a number.' });
    for (let run = 0; run < 120; run++) series.run(1, () => `${run}`);
    expect(series.firings).toBe(0);
  });

  it('does not let a vague answer join two that differ', () => {
    const group = (id, matches, doubts) => ({
      id,
      text: id,
      label: id,
      matches,
      doubted: 0,
      doubts,
    });
    const leaders = leadersOf([
      group('vague', 1, ['Paris', 'Lyon']),
      group('Paris', 20, ['vague']),
      group('Lyon', 5, ['vague']),
    ]);
    expect(leaders.get('Lyon')).not.toBe(leaders.get('Paris'));
  });

  it('does not hide prose that turns into refusals', () => {
    const series = start({ prompt: SKY });
    expect(series.run(30, prose)).not.toContain(true);
    expect(series.runsUntilFlip(REFUSAL)).toBeLessThanOrEqual(2);
  });
});

describe('the reference', () => {
  const withBaseline = (series, model, id, answer) =>
    series.observe(
      runOf([model], series.random).map((each) => ({
        ...each,
        baseline: { id, answers: Array(5).fill(answer) },
      })),
    );

  it('is the baseline, where there is one', () => {
    const series = start();
    series.run(30, LYON);
    const states = [1, 2, 3].map(() => withBaseline(series, LYON, 'old', 'Paris'));
    expect(states).toEqual([false, true, true]);
    expect(withBaseline(series, LYON, 'new', 'Lyon')).toBe(false);
  });

  it('keeps a change standing when a run from before it is pinned', () => {
    const series = start();
    series.run(40, rightAt(0.95));
    series.run(15, rightAt(0.5));
    for (let run = 0; run < 20; run++)
      expect(withBaseline(series, rightAt(0.5), 'good', 'Paris')).toBe(true);
  });

  it('starts afresh under other field rules', () => {
    const series = start();
    const ticket = (random) => JSON.stringify({ team: 'billing', tag: pick(random, ['a', 'b']) });
    series.run(30, ticket);
    for (let run = 0; run < 30; run++)
      series.observe([{ ...runOf([ticket], series.random)[0], fields: { tag: 'ignore' } }]);
    expect(series.firings).toBe(0);
  });
});

describe('a series that mixes prompts', () => {
  const ask = (series, key, model) =>
    series.observe([{ ...runOf([model], series.random, 1)[0], key }]);

  it('stays quiet where each prompt is asked five times in a row, for one answer', () => {
    const series = start();
    for (let pass = 0; pass < 100; pass++)
      for (let row = 0; row < 100; row++) ask(series, `${Math.floor(row / 5)}`, rightAt(0.9));
    expect(series.firings).toBeLessThanOrEqual(1);
  }, 60_000);

  it('finds a change in a prompt that is seldom asked', () => {
    const series = start();
    const day = (model) => {
      for (let row = 0; row < 60; row++) ask(series, 'health', () => 'OK');
      return ask(series, 'real', model);
    };
    for (let count = 0; count < 30; count++) expect(day(PARIS)).toBe(false);
    expect([1, 2, 3, 4].map(() => day(LYON)).at(-1)).toBe(true);
    expect(series.detector.describe().since).toBe(31 * 61);
  });

  it('stays quiet once a change of all its prompts is accepted', () => {
    const [before, after] = [0.9, 0.6].map((share) => Array(20).fill(rightAt(share)));
    for (let seed = 1; seed <= 5; seed++) {
      const series = new Simulation(seededRandom(seed));
      series.run(30, ...before);
      series.runsUntilFlip(...after);
      series.detector.accept();
      expect(series.run(20, ...after)).not.toContain(true);
    }
  });

  it('has one state, which does not flap from row to row', () => {
    const series = start();
    const rows = (second) => runOf([PARIS, second, NICE], series.random);
    const round = (second) => rows(second).map((row) => series.observe([row]));
    for (let count = 0; count < 10; count++) round(PARIS);
    expect([...round(LYON), ...round(LYON)]).toEqual([false, true, true, true, true, true]);
    expect(sentenceOf(series)).toBe(
      'Since run 31, 1 of 3 prompts changed: for “Prompt 2”, Lyon rose from 0% to 100%.',
    );
  });
});

describe('the state', () => {
  it('gives the same results when it is stored between runs, and stops growing', () => {
    const random = seededRandom(9);
    const kept = new ChangeDetector();
    let stored;
    const sizes = [];
    for (let episode = 1; episode <= 400; episode++) {
      const share = episode > 150 && episode < 190 ? 0.3 : 0.9;
      const run = runOf([rightAt(share), rightAt(0.8)], random, 5, QUESTION);
      const resumed = new ChangeDetector(stored && JSON.parse(stored));
      for (const detector of [kept, resumed]) detector.observe(episode, run);
      expect(resumed.describe()).toEqual(kept.describe());
      stored = JSON.stringify(resumed.state);
      sizes.push(stored.length);
    }
    expect(sizes[399]).toBeLessThan(sizes[120] * 1.1);
  });
});
