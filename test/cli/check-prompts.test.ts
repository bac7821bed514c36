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
