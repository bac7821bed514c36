import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { asLog, hour } from '../support/recorded-log';
import { recorded, scratch, servedSuite, sum, sums, withJson } from './suites';
import { waver } from './waver';

const PRIMES = '../shared/data/gpt4-primes-march-june.jsonl';
const TEN = sums(10);

function compare(before, after, ...flags: string[]) {
  const { write } = scratch();
  return withJson([
    'compare',
    write('before.jsonl', before),
    write('after.jsonl', after),
    ...flags,
  ]);
}

const unexpected = (rows) => rows.map((row) => ({ ...row, expected: undefined }));
const named = (models) => models.map(({ name, verdict }) => `${name}: ${verdict}`);

test.each([
  ['same', 0, recorded(TEN), recorded(TEN)],
  ['better', 0, recorded(TEN, { wrong: [4] }), recorded(TEN)],
  ['worse', 2, recorded(TEN), recorded(TEN, { wrong: [4] })],
  ['changed', 2, unexpected(recorded(TEN)), unexpected(recorded(TEN, { wrong: [4] }))],
  ['not assessed', 1, recorded(TEN), recorded(sums(10, 50))],
])('%s exits with %i', async (verdict, code, before, after) => {
  const result = await compare(before, after);
  expect(result).toMatchObject({ code, stderr: '', schemaVersion: 1, verdict });
  expect(result.models).toMatchObject([{ name: 'default', verdict }]);
  expect(result.models[0].prompts[0].verdict).toBe(verdict);
});

test('models pair by name and come worst first, or with each other if each side has one', async () => {
  const of = (model, wrong = []) => recorded(TEN, { model, wrong });
  const several = await compare(
    [...of('a'), ...of('b'), ...of('gone')],
    [...of('new'), ...of('a'), ...of('b', [1])],
  );
  expect([several.code, named(several.models)]).toEqual([
    2,
    ['b: worse', 'new: not assessed', 'gone: not assessed', 'a: same'],
  ]);
  expect((await compare([...of('a'), ...of('gone')], of('a'))).code).toBe(1);
  expect(named((await compare(of('a'), of('b', [1]))).models)).toEqual(['b: worse']);

  const both = [...of('a'), ...of('b', [1])];
  const picked = await compare(both, both, '--before-model', 'a', '--after-model', 'b');
  expect(named(picked.models)).toEqual(['b: worse']);
  const misspelt = await compare(both, both, '--after-model', 'c');
  expect([misspelt.code, misspelt.stderr]).toEqual([1, expect.stringContaining('"a" and "b"')]);
});

test('the earlier runs of a log do not hide its latest', async () => {
  const night = (day, wrong = []) => recorded(TEN, { time: hour(24 * day), wrong });
  const log = [0, 1, 2, 3, 4, 5].flatMap((day) => night(day));
  const { code, models } = await compare(log, [...log, ...night(6, [2])]);
  expect([code, models[0].prompts[0].prompt]).toEqual([2, sum(2)]);
  expect([models[0].before.samples, models[0].after.samples]).toEqual([50, 50]);
  expect(models[0].notes.join()).toMatch(/6 runs.*Only the latest.*7 runs.*Only the latest/);
});

test('rows of one answer are the samples of their prompt', async () => {
  const passes = (wrong) =>
    Array(5)
      .fill(recorded(TEN, { samples: 1, wrong }))
      .flat();
  const { code, models } = await compare(passes([]), passes([2]));
  expect([code, models[0].after.samples]).toEqual([2, 50]);
});

test('results that were cut short, or lack most prompts, are no pass', async () => {
  const { run, path, rows } = await servedSuite();
  await run('--out', path('out.jsonl'));
  const short = await compare(rows('out.jsonl'), rows('out.jsonl').slice(0, 5));
  expect([short.code, short.models[0].finding]).toEqual([1, expect.stringContaining('5 of 6')]);
  expect((await compare(recorded(TEN), recorded(sums(4)))).verdict).toBe('not assessed');
  expect((await compare(recorded(TEN), recorded(sums(4), { wrong: [0] }))).verdict).toBe('worse');
  const most = await compare(recorded(TEN), recorded(sums(9)));
  expect([most.code, most.models[0].prompts[0]]).toMatchObject([0, { prompt: sum(9) }]);
});

test('--method sets how answers are compared', async () => {
  const [lima, rome] = ['Lima', 'Rome'].map((expected) =>
    unexpected(recorded([{ prompt: 'Capital?', expected }])),
  );
  expect((await compare(lima, rome)).verdict).toBe('changed');
  expect((await compare(lima, rome, '--method', 'length')).verdict).not.toBe('changed');
});

test('reads standard input, writes a report and ends on the verdict', async () => {
  const { write, path, read } = scratch();
  const args = ['compare', write('a.jsonl', recorded(TEN)), '-', '--report', path('a.md')];
  const { code, stdout } = await waver(args, asLog(recorded(TEN, { wrong: [3] })));
  expect([code, stdout]).toEqual([2, expect.stringMatching(/What is 3[^]*\nVerdict: worse\n$/)]);
  expect(read('a.md')).toContain('What is 3');
});

test.each([
  ['compare a', 'Give two files'],
  ['compare - -', 'Only one'],
  ['compare a.md b --report a.md', 'would overwrite BEFORE'],
  ['compare a b --method judge', 'expected one of'],
  ['compare a b --method meaning', 'needs --meaning-model'],
  ['compare - b', 'standard input holds no answers'],
])('refuses %j', async (line, message) => {
  const { code, stdout, stderr } = await waver(line.split(' '), 'ci\n50%');
  expect([code, stdout, stderr]).toEqual([1, '', expect.stringContaining(message)]);
});

test.skipIf(!existsSync(PRIMES))(
  'GPT-4 got worse at primes from March to June',
  async () => {
    const rows = readFileSync(PRIMES, 'utf8').trim().split('\n').map(JSON.parse);
    const of = (month) => rows.filter(({ model }) => model.includes(month));
    expect(await compare(of('0314'), of('0613'))).toMatchObject({
      code: 2,
      verdict: 'worse',
      stderr: '',
    });
  },
  120_000,
);

const allWrong = (count) => recorded(TEN, { wrong: [...Array(count).keys()] });

test.each([
  ['same', 'Same, but always wrong', /^Every checked answer is wrong\. No diff/, 10, 10],
  ['same', 'Same, but mostly wrong', /^Most checked answers are wrong\. No diff/, 6, 6],
  ['better', 'Better, but mostly wrong', /^Most checked answers are wrong\./, 10, 7],
  ['same', 'Same', /^No difference found/, 4, 4],
])('%s passes, under the heading "%s"', async (verdict, heading, finding, before, after) => {
  const report = scratch().write('report.md', '');
  const result = await compare(allWrong(before), allWrong(after), '--report', report);
  expect(result).toMatchObject({ code: 0, verdict });
  expect(result.models[0].finding).toMatch(finding);
  expect(readFileSync(report, 'utf8')).toContain(`## ${heading}:`);
});

test("the labels in a run's system prompt reach the comparison and the metric", async () => {
  const settings = {
    system: 'Name the team: billing, bugs or sales.',
    samples: 5,
    temperature: 1,
    maxTokens: 9,
    method: 'answer',
  };
  const origin = {
    suite: 'Tickets',
    runId: 'a',
    startedAt: 1,
    time: 2,
    index: 0,
    prompts: 1,
    model: 'm',
    baseUrl: 'http://127.0.0.1:1/v1',
    extraBody: {},
    settings,
  };
  const saying = (answer) => [
    {
      prompt: 'It crashes.',
      expected: 'bugs',
      responses: Array(5).fill(answer),
      waver: { version: 1, origin },
    },
  ];
  const lost = saying('The team: billing, bugs, and sales.');
  expect((await compare(saying('Bugs'), lost)).verdict).toBe('worse');
  expect(JSON.parse((await waver(['episodes', '-'], asLog(lost))).stdout).correct).toBe(0);
});
