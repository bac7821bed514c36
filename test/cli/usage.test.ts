import { expect, test } from 'vitest';
import { version } from '../../package.json';
import { waver } from './waver';

test.each([
  ['help', '--webhook'],
  ['help nonsense', '--port'],
  ['-h', '--zone'],
  ['-h', 'waver compare BEFORE AFTER'],
  ['run --help', 'Reading the baseline:\n  --date-order'],
  ['run --help', '4 a model could not be asked'],
  ['help episodes', 'waver episodes FILE'],
  ['check --scale big --help', 'waver check FILE'],
  ['check - --state -h', 'waver check FILE'],
  ['-v', version],
  ['episodes --colour --version', version],
])('waver %s prints %s', async (line, text) => {
  const { code, stdout, stderr } = await waver(line.split(' '));
  expect([code, stdout, stderr]).toEqual([0, expect.stringContaining(text), '']);
});

test.each([
  ['check a b', 'Give one FILE'],
  ['check - -v', 'no option -v'],
  ['check - --port 0', 'no option --port'],
  ['--no-open check -', 'do not go with check'],
  ['check - --skip-bad-rows=1', '--skip-bad-rows takes no value'],
  ['check - --rules r --state --skip-bad-rows', '--state needs a value'],
  ['check - --rules r --no-ghost-alert', '--no-ghost-alert does not go with --rules'],
  ['check - --webhok=s3cret', 'no option --webhok here'],
  ['check - s3cret', 'Give one FILE'],
  ['check - --\u001b[2J', String.raw`no option --\u001b[2J here`],
])('refuses %j', async (line, message) => {
  const { code, stdout, stderr } = await waver(line.split(' '), 'ci_out\n900');
  expect([code, stdout, stderr]).toEqual([1, '', expect.stringContaining(message)]);
  expect(stderr).not.toContain('s3cret');
});
