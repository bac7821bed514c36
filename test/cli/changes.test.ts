import { readFileSync, writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  answered,
  asLog,
  CHANGED,
  hour,
  LYON_ROSE,
  PARIS_THEN_LYON,
} from '../support/recorded-log';
import { PACKS } from '../../src/core/rules/starters';
import { runs, told } from './runs';
import { waver } from './waver';

async function metricOf(rows) {
  const { stdout, stderr } = await waver(['episodes', '-'], asLog(rows));
  const episodes = stdout.trim().split('\n').map(JSON.parse);
  return { metric: episodes.map(({ answers_changed }) => answers_changed ?? '-').join(''), stderr };
}

const oneOffs = (count, from) =>
  answered('Yes', count, from).map((row, at) => ({ ...row, prompt: `Question ${from + at}` }));

test.each([
  ['a swap', PARIS_THEN_LYON, /^0{10}1{4}$/],
  ['rows out of order', PARIS_THEN_LYON.toReversed(), /^0{10}1{4}$/],
  ['a return', [...PARIS_THEN_LYON, ...answered('Paris', 4, 14)], /^0{10}1{4,5}0+$/],
  [
    'rows of one answer',
    [...answered('Paris', 30, 0, { samples: 1 }), ...answered('Lyon', 8, 30, { samples: 1 })],
    /^0{30,33}1+$/,
  ],
  ['other prompts in between', [...PARIS_THEN_LYON, ...oneOffs(3, 14)], /^0{10}1{7}$/],
  ['prompts that never recur', oneOffs(3, 0), /^---$/],
  [
    'one question in different conversations',
    ['a', 'b'].flatMap((content, at) =>
      answered('Yes', 1, at, { messages: [{ role: 'system', content }] }),
    ),
    /^--$/,
  ],
  ['blank answers', answered('', 2), /^--$/],
])('the metric for %s', async (_, rows, expected) => {
  expect((await metricOf(rows)).metric).toMatch(expected);
});

test('a column of the same name is kept', async () => {
  const { metric, stderr } = await metricOf(
    PARIS_THEN_LYON.map((row) => ({ ...row, answers_changed: 7 })),
  );
  expect(metric).toBe('7'.repeat(14));
  expect(stderr).toContain('The column "answers_changed" was kept');
});

test('a prompt that starts late among thousands of one-off prompts is followed', async () => {
  const rows = [...oneOffs(12_000, -12_000), ...PARIS_THEN_LYON];
  const { rulesPath } = runs([CHANGED]);
  const { code, stdout } = await waver(['check', '-', '--rules', rulesPath], asLog(rows));
  expect(code).toBe(2);
  expect(stdout).toContain('Since episode 12,011, for “Capital of France?”, Lyon rose');
}, 60_000);

test('answers that only their wording could compare come with a warning', async () => {
  const rows = [
    'Plants turn sunlight into sugar, which feeds them through the whole year.',
    'Leaves capture light so that the organism can build its own food from air.',
    'It is how green things make energy using water together with carbon dioxide.',
  ].flatMap((answer, at) => answered(answer, 1, at, { prompt: 'Explain photosynthesis.' }));
  expect((await metricOf(rows)).stderr).toContain('may miss a change in 1 of 1 recurring prompt');
});

test('the report says what changed, in the past too, and moves no cursor', async () => {
  const { rulesPath } = runs([CHANGED]);
  const prompt = 'Capital\u001b[2J?';
  const rows = [
    ...PARIS_THEN_LYON,
    ...answered('Paris', 10, 14),
    ...answered('Nice', 4, 24),
    ...oneOffs(1, 30),
  ].map((row, at) => (at < 28 ? { ...row, prompt } : row));
  const { code, stdout } = await waver(['check', '-', '--rules', rulesPath], asLog(rows));
  expect(code).toBe(2);
  expect(stdout).toContain(LYON_ROSE);
  expect(stdout).toContain(
    'Answers changed: Since episode 25, for “Capital\\u001b[2J?”, Nice rose',
  );
  expect(stdout).not.toContain('\u001b');
});

test('one row a run, from the very first, finds the change', async () => {
  const { run } = runs([CHANGED]);
  const results = [];
  for (const row of PARIS_THEN_LYON) results.push(await run(asLog([row])));
  expect(results.map(({ code }) => code).join('')).toBe('00000000002222');
  expect(results[0].stderr).toContain('in which a prompt recurs');
  expect(results.flatMap(({ notices }) => notices)).toEqual([
    { rule: 'Changed', episode: 11, reason: 'crossed', change: LYON_ROSE },
  ]);
  expect(results.at(-1).series[0].change).toEqual({ since: 11, sentence: LYON_ROSE });
});

test.each([
  ['new rows', asLog(answered('Lyon', 1, 14)), '15 recovered'],
  ['the same log', asLog(PARIS_THEN_LYON), '14 recovered'],
  ['no input', '', '14 recovered'],
])('an acceptance with %s ends the firing for good', async (_, input, notice) => {
  const { run } = runs([CHANGED]);
  await run(asLog(PARIS_THEN_LYON));
  const accepting = await run(input, '--accept-changes');
  expect([accepting.code, told(accepting.notices)]).toEqual([0, [notice]]);
  expect(accepting.notices[0].change).toContain('accepted');
  expect(accepting.series[0].accepted.sentence).toBe(LYON_ROSE);
  const log = [...PARIS_THEN_LYON, ...answered('Lyon', 9, 14)];
  expect(await run(asLog(log))).toMatchObject({ code: 0, notices: [] });
  const back = await run(asLog(answered('Paris', 3, 23)));
  expect(back.series[0].change.sentence).toContain('Since episode 24, Paris rose');
});

test('the starter rules give the same notices a row at a time as in one run', async () => {
  const wobbly = { responses: ['Paris', 'Lyon', 'Nice', 'Lille', 'Metz'] };
  const rows = [
    ...answered('Paris', 8),
    ...answered('', 8, 8, wobbly),
    ...answered('', 3, 16),
    ...answered('Paris', 9, 19),
  ];
  const { run, rulesPath } = runs(Object.values(PACKS.starters.rules));
  const notices = [];
  for (const row of rows) notices.push(...(await run(asLog([row]))).notices);
  const whole = await waver(['check', '-', '--rules', rulesPath, '--format=json'], asLog(rows));
  expect(notices).toEqual(JSON.parse(whole.stdout).series[0].notices);
  expect(notices.filter(({ reason }) => reason === 'crossed').map(({ rule }) => rule)).toEqual([
    'Answers changed',
    'Unsteady for a while',
    'Not answering',
  ]);
});

test('a first run can accept its history, and an idle acceptance says so', async () => {
  const { run } = runs([CHANGED]);
  const accept = () => run(asLog(PARIS_THEN_LYON), '--accept-changes');
  expect(await accept()).toMatchObject({ code: 0, notices: [] });
  expect((await accept()).stderr).toContain('nothing to accept');
  const alone = await waver(['check', '-', '--rules', 'r', '--accept-changes']);
  expect([alone.code, alone.stderr]).toEqual([1, expect.stringContaining('--state FILE')]);
});

test('a state that has learnt nothing learns from the rows that it skips', async () => {
  const { run, path } = runs([CHANGED]);
  await run(asLog(PARIS_THEN_LYON.slice(0, 10)));
  const state = JSON.parse(readFileSync(path, 'utf8'));
  delete state.series[0].learning;
  writeFileSync(path, JSON.stringify(state));
  expect((await run(asLog(PARIS_THEN_LYON))).series[0].change.sentence).toBe(LYON_ROSE);
});

test('a growing log without times is warned of', async () => {
  const { run } = runs([CHANGED]);
  const untimed = (count) => asLog(answered('Paris', count, 0, { time: undefined }));
  await run(untimed(2));
  expect((await run(untimed(2))).stderr).toBe('');
  expect((await run(untimed(3))).stderr).toContain('begins with the 2 rows of the previous run');
});

test('the state stops growing, whether or not prompts recur', async () => {
  const { run, path } = runs([CHANGED]);
  const long = { responses: ['x'.repeat(20_000)] };
  const sizes = [];
  for (const from of [0, 400]) {
    const others = oneOffs(200, from + 200).map((row) => ({ ...row, ...long }));
    await run(asLog([...answered('Paris', 200, from), ...others]));
    sizes.push(readFileSync(path).length);
  }
  expect(sizes[1]).toBeLessThan(Math.min(sizes[0] * 1.01, 2_100_000));
});

test('any split across runs gives the results of one run', { timeout: 120_000 }, async () => {
  const rules = [
    { ...CHANGED, cooldown: 5 },
    { name: 'Lasting', when: 'avg(answers_changed, 8) > 0.4', for: 2 },
  ];
  const spell = fc.record({
    length: fc.integer({ min: 4, max: 40 }),
    usual: fc.array(fc.constantFrom('Paris', 'Lyon', 'Nice'), { minLength: 4, maxLength: 4 }),
  });
  const noise = fc.infiniteStream(fc.noBias(fc.nat(99)));
  let firings = 0;
  const property = fc.asyncProperty(
    fc.array(spell, { minLength: 2, maxLength: 4 }),
    fc.record({ prompts: fc.integer({ min: 1, max: 4 }), samples: fc.constantFrom(1, 5) }),
    fc.array(fc.integer({ min: 2, max: 120 }), { minLength: 1, maxLength: 12 }),
    fc.boolean(),
    noise,
    async (spells, { prompts, samples }, cuts, isGrowingLog, dice) => {
      const roll = () => dice.next().value;
      const rows = spells
        .flatMap(({ length, usual }) => Array(length).fill(usual))
        .map((usual, at) => ({
          time: hour(at),
          prompt: roll() < 10 ? `Once ${at}` : `City ${at % prompts}?`,
          responses: Array.from({ length: samples }, () =>
            roll() < 8 ? 'Lille' : usual[at % prompts],
          ),
        }));
      const { run, rulesPath } = runs(rules);
      const ends = [...new Set([1, ...cuts, rows.length])]
        .filter((end) => end <= rows.length)
        .sort((a, b) => a - b);
      const results = [];
      for (const [at, end] of ends.entries())
        results.push(await run(asLog(rows.slice(isGrowingLog ? 0 : (ends[at - 1] ?? 0), end))));
      const whole = await waver(['check', '-', '--rules', rulesPath, '--format=json'], asLog(rows));
      const [expected] = JSON.parse(whole.stdout).series;
      expect(results.flatMap(({ notices }) => notices)).toEqual(expected.notices);
      expect(results.at(-1).series[0].change).toEqual(expected.change);
      expect(results.at(-1).code).toBe(whole.code);
      firings += expected.firings.length;
    },
  );
  await fc.assert(property, { numRuns: 25 });
  expect(firings).toBeGreaterThan(0);
});
