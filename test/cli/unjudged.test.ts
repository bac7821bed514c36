import { expect, test } from 'vitest';
import { answered, asLog, LYON_ROSE, PARIS_THEN_LYON } from '../support/recorded-log';
import { waver } from './waver';

const SCOPE = 'This check judges whether answers are steady, so wrong ones can pass it.';

const WEEK = ['time,prompt,answer,expected']
  .concat(
    [1, 2, 3, 4, 5, 6, 7, 8].flatMap((day) =>
      Array(6).fill(
        `2026-03-0${day}T10:00:00Z,Ship?,${day < 7 ? 'Yes' : 'No'},Yes\n2026-03-0${day}T11:00:00Z,Months?,${day < 7 ? 24 : 12},`,
      ),
    ),
  )
  .join('\n');

test('the report says that a change stands, when it began and what would judge it', async () => {
  const { stdout, stderr, code } = await waver(['check', '-', '--split', 'day'], WEEK);
  expect(stdout).toContain('Answers changed: Since 2026-03-07 10:00 UTC, 2 of 2 prompts changed');
  expect(stdout).toContain('“No” rose from 0% to 100%');
  expect(stdout).toContain('“12” rose from 0% to 100%');
  expect(stdout).toMatch(/does not judge a change.*--rules/);
  expect(stdout).toContain(`${SCOPE} 75.0% were right, in the 8 of 16 episodes that could be`);
  expect(stdout).toMatch(/Status: ok\n$/);
  expect(stderr).not.toContain('ghost_confirmed');
  expect(code).toBe(0);
});

test('JSON holds the change and the share right', async () => {
  const { stdout, stderr } = await waver(['check', '-', '--split=day', '--format=json'], WEEK);
  expect(JSON.parse(stdout).series[0]).toMatchObject({
    change: { since: 13 },
    correct: { share: 0.75, episodes: 8 },
  });
  expect(stderr).toContain('Answers changed');
});

test.each([
  ['a change', asLog(PARIS_THEN_LYON), LYON_ROSE],
  ['wrong answers', asLog(answered('Lyon', 2, 0, { expected: 'Paris' })), '0.0% were right.'],
  ['an exported change', 'ci_out,answers_changed\n0,0\n0,1\n', 'is 1 at the last episode'],
])("in Waver's own formats, %s leaves standard output alone", async (_, input, words) => {
  const { stdout, stderr, code } = await waver(['check', '-'], input);
  expect(stdout).toMatch(/^default: ok, 0 alerts \(0 critical\) in \d+ episodes\n\nStatus: ok\n$/);
  expect(stderr).toContain(words);
  expect(code).toBe(0);
});

test('healthy recorded answers get no warning', async () => {
  const input = asLog(answered('Paris', 8, 0, { expected: 'Paris' }));
  expect((await waver(['check', '-'], input)).stderr).toBe('');
});
