import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { waver } from './waver';

const folder = mkdtempSync(join(tmpdir(), 'waver-rules-'));
afterAll(() => rmSync(folder, { recursive: true }));

function check(rules, input, ...flags) {
  const path = join(folder, 'rules.json');
  const named = () => rules.map((rule) => ({ name: 'Drift', ...rule }));
  writeFileSync(
    path,
    typeof rules === 'string'
      ? rules
      : JSON.stringify({ format: 'waver-rules', version: 1, rules: named() }),
  );
  return waver(['check', '-', '--rules', path, ...flags], input);
}

const CI = 'ci\n50%\n60%\n10%\n70%\n80%\n';
const TWO = 'series,ci,p95\na,50%,1\nb,10%,1\na,90%,1\nb,10%,1\n';

test('reports firings and notices as JSON', async () => {
  const rule = { when: 'ci > 45%', for: 2, criticalWhen: 'ci > 75%' };
  const { code, stdout, stderr } = await check([rule], CI, '--format', 'json');
  expect([code, stderr]).toEqual([2, '']);
  expect(JSON.parse(stdout)).toEqual({
    schemaVersion: 1,
    status: 'critical',
    series: [
      {
        name: 'default',
        firings: [
          { rule: 'Drift', severity: 'warn', pendingFrom: 1, firingFrom: 2, resolvedAt: 3 },
          { rule: 'Drift', severity: 'critical', pendingFrom: 4, firingFrom: 5, resolvedAt: null },
        ],
        notices: [
          { rule: 'Drift', episode: 2, reason: 'crossed' },
          { rule: 'Drift', episode: 3, reason: 'recovered' },
          { rule: 'Drift', episode: 5, reason: 'crossed' },
        ],
      },
    ],
  });
});

test('prints a table, and exits with 0 once everything has resolved', async () => {
  const { code, stdout } = await check([{ name: 'Low\u001b[2J', when: 'ci < 20%' }], CI);
  expect(code).toBe(0);
  expect(stdout).toContain('default: ok, 1 firing (0 open) and 2 notices in 5 episodes');
  expect(stdout).toMatch(/3 +3 +4 {2}warn +Low\\u001b\[2J\n/);
});

test('keeps to the series and rules that are chosen, and reads other series', async () => {
  const rules = [
    { when: 'ci(a) - ci > 50%', series: ['b'] },
    { name: 'Off', when: 'ci > 1%', enabled: false },
  ];
  const { series } = JSON.parse((await check(rules, TWO, '--format', 'json')).stdout);
  expect(series.map(({ firings }) => firings.map(({ firingFrom }) => firingFrom))).toEqual([
    [],
    [2],
  ]);
});

test('a snoozed rule fires without notices', async () => {
  const rules = [{ when: 'ci > 45%', snoozedUntil: '2026-02-01' }];
  const { code, stdout } = await check(rules, 'time,ci\n2026-01-01,50%\n');
  expect([code, stdout]).toEqual([2, expect.stringContaining('(1 open) and 0 notices')]);
});

test.each([
  [{ when: 'ci > 45%', for: '5m' }, CI, 'has no times'],
  [{ when: 'avg(ci, 9) > 45%' }, CI, 'could not be evaluated on any episode'],
  [{ when: 'cost > 1' }, 'ci,cost\n1%,0\n1%,\n1%,\n1%,\n', 'It is blind'],
  [{ when: 'cost > 1', triggerLimit: 1 }, 'cost\n9\n1\n9\n', 'stopped at its "triggerLimit"'],
  [{ when: 'ci > 99%', series: ['other', 'default'] }, CI, 'No series is called "other"'],
])('warns of %j', async (rule, input, warning) => {
  const { code, stderr } = await check([rule], input);
  expect([code, stderr]).toEqual([0, expect.stringContaining(warning)]);
});

test.each([
  [
    [{ when: 'ci > 1% OR emma > 45%' }],
    [],
    /Rule 1 \("Drift"\), "when", character 12: .*Did you mean ema/,
  ],
  [[{ when: 'ci(defualt) > 45%' }], [], /character 1: .*Did you mean "default"/],
  [[{ when: 'ci >' }], [], /"when", character \d/],
  ['{"format": ', [], /not valid JSON/],
  [[{ when: 'fault' }], ['--ci-threshold', '0.3'], /does not go with --rules/],
  [[], ['--rules', folder], /it is a folder/],
])('refuses %j %j', async (rules, flags, message) => {
  expect(await check(rules, CI, ...flags)).toEqual({
    code: 1,
    stdout: '',
    stderr: expect.stringMatching(message),
  });
});

test.each([
  [{ when: 'cost > 1' }, CI, 'has no cost'],
  [{ when: 'p99 > 1' }, TWO, 'has no p99'],
  [{ when: 'cost(b) > 1' }, TWO, '"b" has no cost'],
])(
  '%j is an error alone, and a warning beside a rule that can be read',
  async (rule, input, warning) => {
    expect((await check([rule], input)).code).toBe(1);
    const { code, stderr } = await check([rule, { name: 'Other', when: 'ci > 99%' }], input);
    expect([code, stderr]).toEqual([0, expect.stringContaining(warning)]);
  },
);

test('one blank time does not end a hold that is given in time', async () => {
  const input = 'time,cost\n2026-01-01 10:00,9\n,1\n2026-01-01 10:20,1\n2026-01-01 10:30,9\n';
  const { stdout } = await check([{ when: 'cost > 5', keepFiringFor: '1h' }], input);
  expect(stdout).toContain('1 firing (1 open)');
});
