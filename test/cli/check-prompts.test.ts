import { expect, test } from 'vitest';
import { answered, asLog } from '../support/recorded-log';
import { runs } from './runs';
import { waver } from './waver';

const UNSTEADY = { name: 'Unsteady', when: 'ci > 45%' };
const responses = ['Lima', 'Cusco', 'Quito'];
const messages = [
  { role: 'user', content: 'Hello' },
  { role: 'assistant', content: 'Hi' },
  { role: 'user', content: 'Capital of\nPeru?' },
];
// The rows are out of order, so that an episode's number is not its line's.
const LOG = asLog([
  ...answered('', 1, 1, { prompt: undefined, messages, responses }),
  ...answered('Paris', 1, 0),
]);

test('the threshold check names the prompt of an alert', async () => {
  const table = await waver(['check', '-'], LOG);
  expect(table.stdout).toMatch(
    /Threshold +Prompt\n +2 +critical +ci_exceeded .*“Capital of Peru\?”\n/,
  );
  const json = JSON.parse((await waver(['check', '-', '--format', 'json'], LOG)).stdout);
  expect(json.series[0].check.alerts[0]).toMatchObject({ episode: 2, prompt: 'Capital of\nPeru?' });
});

test('episodes without answers are reported as ever', async () => {
  const { stdout } = await waver(['check', '-'], 'ci\n90%');
  expect(stdout).toContain('Value       Threshold\n');
  expect((await waver(['check', '-', '--format=json'], 'ci\n90%')).stdout).not.toContain('prompt');
});

test('a firing names its prompt, also in a later run that lacks the row', async () => {
  const { run, rulesPath } = runs([UNSTEADY]);
  const { stdout } = await waver(['check', '-', '--rules', rulesPath], LOG);
  expect(stdout).toMatch(/Rule +Prompt\n +2 +2 +open +warn +Unsteady +“Capital of Peru\?”\n/);
  const firing = { firingFrom: 2, prompt: 'Capital of\nPeru?' };
  expect((await run(LOG)).series[0].firings).toMatchObject([firing]);
  expect((await run(LOG)).series[0].firings).toMatchObject([firing]);
  const later = await run(
    asLog([...answered('Paris', 1, 2), ...answered('', 1, 3, { responses })]),
  );
  expect(later.series[0].firings).toMatchObject([
    { ...firing, resolvedAt: 3 },
    { firingFrom: 4, prompt: 'Capital of France?' },
  ]);
});

test('no name or prompt reads as a command to a CI runner, and JSON keeps its data', async () => {
  const [model, prompt] = [' ::error::a', '##[error]b ##vso[task.complete]\u001b[2J'];
  const log = asLog(answered('', 1, 0, { model, prompt, responses }));
  const table = await waver(['check', '-'], log);
  const json = await waver(['check', '-', '--format=json'], log);
  expect(table.stdout + json.stdout).not.toMatch(/^\s*::|##(vso)?\[/m);
  expect(table.stdout).not.toContain('\u001b');
  expect(JSON.parse(json.stdout).series[0].check.alerts[0].prompt).toBe(prompt);
});

const PERU = { prompt: 'Capital of Peru?', responses };
const SUM = { prompt: 'What is 6 × 7?', responses: ['42', '42', '42'] };
const CALM_PERU = { ...PERU, responses: ['Lima', 'Lima', 'Lima'] };

test.each([
  ['a steady prompt after an erratic one', [PERU, SUM], [], ['1: 100.0%', '1: AL4']],
  ['an erratic prompt after a steady one', [SUM, PERU], [], ['2: 100.0%', '2: AL4']],
  [
    'a prompt that recurs',
    [PERU, SUM, CALM_PERU],
    [],
    ['1: 100.0%', '1: AL4', '3: 70.0%', '3: AL4'],
  ],
  ['another weight', [PERU, SUM, CALM_PERU], ['--ema-weight=0.9'], ['1: 100.0%', '1: AL4']],
])("the check reads each prompt's own trend: %s", async (_, rows, flags, trends) => {
  const { stdout } = await waver(['check', '-', '--format=json', ...flags], asLog(rows));
  const { alerts } = JSON.parse(stdout).series[0].check;
  expect(
    alerts
      .filter(({ type }) => type !== 'ci_exceeded')
      .map(({ episode, value }) => `${episode}: ${value}`),
  ).toEqual(trends);
});

test('labels in the system prompt of a log reach the check of expected answers', async () => {
  const asked = '"Name the team: billing, bugs or sales.",The app crashes.,bugs';
  const csv = `system,prompt,expected,response\n${asked},Bugs\n${asked},"The team: billing, bugs, and sales."`;
  expect(JSON.parse((await waver(['episodes', '-'], csv)).stdout).correct).toBe(0.5);
});
