import { existsSync, lstatSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { embeddingsReply, startModelServer } from '../support/model-server';
import { runs } from './runs';
import { recorded, servedSuite, solve, sum, sums, withJson } from './suites';
import { waver } from './waver';

const KEY = 'sk-test-4f9a1c77e2b04d6f8a35';
const breaks = (at: number) => (request) => (request.prompt === sum(at) ? '7' : solve(request));
const verdicts = (list) => list.map(({ name, prompt, verdict }) => `${name ?? prompt}: ${verdict}`);

function setKey(value: string) {
  vi.stubEnv('WAVER_TEST_KEY', value);
  onTestFinished(() => void vi.unstubAllEnvs());
}

describe('without a baseline', () => {
  test('says first what goes where, and writes results that check reads', async () => {
    const models = [{}, { name: 'cold', settings: { temperature: 0, samples: 2 } }];
    const { run, server, host, path, rows, read } = await servedSuite({ models });
    const result = await run('--out', path('out.jsonl'));
    expect(result).toMatchObject({ code: 0, schemaVersion: 1, verdict: 'no baseline' });
    expect(result.stderr.split('\n')[0]).toBe(
      `Sending 42 requests to ${host}, for 6 prompts on 2 models.`,
    );
    expect(server.requests.map(({ body }) => body.temperature)).toEqual([
      ...Array(30).fill(0.7),
      ...Array(12).fill(0),
    ]);
    expect(rows('out.jsonl')[0]).toMatchObject({
      ...{ model: 'q8', prompt: sum(0), expected: '100', responses: Array(5).fill('100') },
      time: expect.stringMatching(/Z$/),
      waver: { origin: { settings: { method: 'answer' } } },
    });
    const checked = await runs([{ name: 'Wrong', when: 'correct < 1' }]).run(read('out.jsonl'));
    expect([checked.code, checked.series.map(({ name }) => name)]).toEqual([0, ['q8', 'cold']]);
  });

  test('writes rows as they finish, and leaves them in the order of the suite', async () => {
    const { run, script, path, rows } = await servedSuite();
    let release;
    script.reply = (request, index) =>
      index === 1 ? new Promise((resolve) => (release = resolve)) : solve(request);
    const running = run('--out', path('out.jsonl'));
    await vi.waitFor(() => expect(rows('out.jsonl')).toHaveLength(5), { timeout: 10_000 });
    release('100');
    expect((await running).code).toBe(0);
    expect(rows('out.jsonl')).toMatchObject(sums(6));
  });

  test('names the wrong and the unsteady prompts, and those that wording moves', async () => {
    const reworded = { prompt: 'Capital of Peru?', rewordings: ['Seat of Peru?'] };
    const { run, runAsText, script, path, read } = await servedSuite({
      prompts: [...sums(3), reworded],
    });
    script.reply = (request, index) => {
      if (request.prompt.includes('Peru')) return request.prompt[0] === 'C' ? 'Lima' : 'Cusco';
      return request.prompt === sum(1) && index % 5 === 0 ? '8' : breaks(2)(request);
    };
    const { code, stdout, stderr } = await runAsText('--report', path('report.md'));
    expect([code, stderr]).toEqual([0, expect.stringContaining('Sending 25 requests')]);
    expect(stdout).toMatch(/Accuracy +60%/);
    expect(stdout).toMatch(
      /Wrong \(1\):\n +“What is 2 \+ 100\?”\n +Expected: 102\n +Answers: +5× 7/,
    );
    expect(stdout).toMatch(/Unsteady \(2\):\n +“What is 1 \+ 100\?”/);
    expect(stdout).toContain('The wording moves the answer for 1 prompt: “Capital of Peru?”');
    expect(stdout).toMatch(/\nVerdict: no baseline\n$/);
    expect(read('report.md')).toContain('The wording moves the answer');
    const { prompts } = (await run()).models[0];
    expect(prompts[0]).toMatchObject({ prompt: sum(2), wrong: true, unsteady: false });
    expect(prompts.find(({ wording }) => wording)).toMatchObject({ wording: 'moves' });
  });

  test('shows progress only on a terminal, and reads YAML in UTF-16', async () => {
    const { server, write } = await servedSuite();
    const yaml = `\uFEFFmodels:\r\n  - baseUrl: ${server.baseUrl}\r\n    model: smol\r\nprompts:\r\n  - prompt: ${sum(1)}\r\n`;
    const args = ['run', write('suite.yaml', Buffer.from(yaml, 'utf16le'))];
    const shown = await waver(args, '', { isTTY: true });
    expect([shown.code, shown.stderr]).toEqual([0, expect.stringContaining('prompt 1 of 1… 0%')]);
    expect(shown.stderr.endsWith('\r\u001b[K')).toBe(true);
    expect((await waver(args)).stderr).not.toContain('\r');
  });
});

describe('against a baseline', () => {
  test('passes an unchanged model, and names the prompt that broke in every output', async () => {
    const chat = [
      { role: 'user', content: 'Hello' },
      { role: 'assistant', content: 'Hi' },
      { role: 'user', content: sum(9) },
    ];
    const { run, runAsText, script, path, read } = await servedSuite({
      prompts: [...sums(5), { messages: chat, expected: '109' }],
    });
    await run('--out', path('base.jsonl'));
    const baseline = ['--baseline', path('base.jsonl')];
    const same = await run(...baseline);
    expect(same).toMatchObject({ code: 0, verdict: 'same', models: [{ settings: [] }] });

    script.reply = breaks(9);
    const reports = ['a.html', 'a.md', 'a.XML'];
    const worse = await run(
      ...[...baseline, '--out', path('new.jsonl')],
      ...reports.flatMap((name) => ['--report', path(name)]),
    );
    expect(worse).toMatchObject({ code: 2, verdict: 'worse' });
    expect(verdicts(worse.models[0].prompts).slice(0, 2)).toEqual([
      `${sum(9)}: worse`,
      `${sum(0)}: same`,
    ]);
    expect(read('a.html')).toMatch(/^<!doctype html>[^]*What is 9/i);
    expect(read('a.md')).toContain('What is 9');
    expect(read('a.XML')).toMatch(/What is 9[^]*<failure/);
    expect((await runAsText(...baseline)).stdout).toMatch(
      /Worse: “What is 9 \+ 100\?”\n.*\n +Before: +5× 109 \(right\)\n +After: +5× 7 \(wrong\)/,
    );
    const later = await withJson(['compare', path('base.jsonl'), path('new.jsonl')]);
    expect(later.models[0].prompts).toEqual(worse.models[0].prompts);
  });

  test('a file that is both --out and --baseline is renewed only by a pass', async () => {
    const { run, script, write, path, read, rows, folder } = await servedSuite();
    symlinkSync(write('kept.jsonl', recorded(sums(6))), path('base.jsonl'));
    const both = ['--baseline', path('kept.jsonl'), '--out', path('base.jsonl')];
    const first = read('kept.jsonl');
    script.reply = breaks(3);
    const worse = await run(...both);
    expect([worse.code, read('kept.jsonl')]).toEqual([2, first]);
    expect(worse.stderr).toContain(`${path('base.pending.jsonl')}. ${path('base.jsonl')} was left`);
    expect(rows('base.pending.jsonl')[3].responses[0]).toBe('7');

    script.reply = solve;
    expect((await run(...both)).code).toBe(0);
    expect(rows('kept.jsonl').map(({ model }) => model)).toEqual(Array(6).fill('q8'));
    expect(lstatSync(path('base.jsonl')).isSymbolicLink()).toBe(true);
    expect(readdirSync(folder).sort()).toEqual(['base.jsonl', 'kept.jsonl', 'suite.json']);
  });

  test('earlier results give way to a worse run, but not to one that failed', async () => {
    const { run, script, write, path, read, rows } = await servedSuite();
    const flags = [
      '--baseline',
      write('base.jsonl', recorded(sums(6))),
      '--out',
      path('out.jsonl'),
    ];
    await run(...flags);
    const first = read('out.jsonl');
    script.reply = () => ({ status: 401 });
    expect([(await run(...flags)).code, read('out.jsonl')]).toEqual([4, first]);
    script.reply = breaks(0);
    expect([(await run(...flags)).code, rows('out.jsonl')[0].responses[0]]).toEqual([2, '7']);
  });

  test('names the models and prompts that only one side has', async () => {
    const { run, write } = await servedSuite({ models: [{}, { name: 'new' }] });
    const rows = ['q8', 'old'].flatMap((model) => recorded(sums(6, 1), { model }));
    const result = await run('--baseline', write('base.jsonl', rows));
    expect([result.code, result.verdict]).toEqual([1, 'not assessed']);
    expect(verdicts(result.models)).toEqual(['new: not assessed', 'q8: same']);
    expect(result.stderr).toMatch(/^Sending.*\nWarning: "old" is in .* but not in the suite/);
    expect(verdicts(result.models[1].prompts).slice(0, 2)).toEqual([
      `${sum(0)}: not assessed`,
      `${sum(6)}: not assessed`,
    ]);
    expect(result.models[1].notes).toContain(`Only q8 in this run has “${sum(0)}”.`);
  });

  test.each([
    ['lacks most of the suite', 2, 1],
    ['holds far more than the suite', 30, 0],
  ])('a baseline that %s', async (_, count, code) => {
    const { run, write } = await servedSuite();
    expect((await run('--baseline', write('base.jsonl', recorded(sums(count))))).code).toBe(code);
  });
});

describe('a model that cannot be asked', () => {
  test('a rejected key is sent once, outranks "worse" and is never shown', async () => {
    setKey(KEY);
    const models = [{}, { name: 'locked', model: 'big', keyEnv: 'WAVER_TEST_KEY' }];
    const { run, runAsText, script, server, write, path, read } = await servedSuite({ models });
    script.reply = (request) =>
      request.body.model === 'big'
        ? { status: 401, body: { error: { message: `Incorrect API key: ${KEY}` } } }
        : breaks(1)(request);
    const rows = ['q8', 'locked'].flatMap((model) => recorded(sums(6), { model }));
    const files = ['out.jsonl', 'a.html', 'a.md', 'a.xml'];
    const result = await run(
      ...['--baseline', write('base.jsonl', rows)],
      ...files.flatMap((name, at) => [at ? '--report' : '--out', path(name)]),
    );
    expect([result.code, result.verdict]).toEqual([4, 'not assessed']);
    expect(verdicts(result.models)).toEqual(['locked: not assessed', 'q8: worse']);
    expect(result.models[0].error).toMatch(/rejected the key.*WAVER_TEST_KEY/);
    expect(server.requests.flatMap(({ headers }) => headers.authorization ?? [])).toEqual([
      `Bearer ${KEY}`,
    ]);
    const text = await runAsText();
    expect(text.stdout).toContain('Verdict: not assessed (1 model could not be asked)');
    const everything = [result.stdout, result.stderr, text.stdout, ...files.map(read)].join();
    expect(everything).not.toContain(KEY.slice(-8));
    expect((await waver(['compare', path('base.jsonl'), path('out.jsonl')])).code).toBe(4);
  });

  const refused = { status: 400, body: { error: { message: 'No.' } } };
  test.each([
    ['mostly fails', (request, at) => (at % 5 > 1 ? refused : solve(request)), 'requests failed'],
    ['says nothing', () => '', 'no usable answer'],
    [
      'loses its key near the end',
      (request, at) => (at < 20 ? solve(request) : { status: 401 }),
      'needs a key',
    ],
  ])('one that %s is no pass, now or later', async (_, reply, message) => {
    const { run, script, path } = await servedSuite();
    script.reply = reply;
    const result = await run('--out', path('out.jsonl'));
    expect([result.code, result.models[0].error]).toEqual([4, expect.stringContaining(message)]);
    expect((await waver(['compare', path('out.jsonl'), path('out.jsonl')])).code).toBe(4);
  });

  test('one prompt that fails is named, and the rest are judged', async () => {
    const { runAsText, script } = await servedSuite();
    script.reply = (request) => (request.prompt === sum(4) ? refused : solve(request));
    const { code, stdout } = await runAsText();
    expect([code, stdout]).toEqual([0, expect.stringContaining(`failed for “${sum(4)}”`)]);
  });
});

describe('methods', () => {
  async function withScorer(reply) {
    const scorer = await startModelServer({ reply });
    onTestFinished(scorer.close);
    const suite = await servedSuite({
      settings: { method: 'embedding' },
      scorer: { baseUrl: scorer.baseUrl, model: 'vectors' },
    });
    suite.script.reply = (_, index) => (index % 2 ? 'Lima' : 'Cusco');
    return { ...suite, scorer };
  }

  test('the scorer is announced, and asked no more than that', async () => {
    const { run, scorer } = await withScorer((request) => embeddingsReply(request, () => [1, 0]));
    const { code, stderr, models } = await run();
    expect(stderr).toContain(`up to 6 to ${new URL(scorer.baseUrl).host} to compare`);
    expect([code, scorer.requests.length, models[0].after.disagreement.value]).toEqual([0, 6, 0]);
    const offline = await run('--method', 'answer');
    expect(offline.models[0].after.disagreement.value).toBeGreaterThan(0.5);
    expect(scorer.requests).toHaveLength(6);
  });

  test('a scorer that fails is no pass, and the answers are kept', async () => {
    const { run, path, rows } = await withScorer(() => ({ status: 401 }));
    const { code, models } = await run('--out', path('out.jsonl'));
    expect([code, models[0].error]).toEqual([4, expect.stringMatching(/scorer.*keyEnv/)]);
    expect(rows('out.jsonl')).toHaveLength(6);
  });
});

test.each([
  ['a bad setting', { settings: { samples: 1 } }, '', /suite.json: .*samples/],
  ['no model', { models: [] }, '', /names no model/],
  [
    'a missing variable',
    { models: [{ keyEnv: 'WAVER_UNSET' }] },
    '',
    /WAVER_UNSET, which is not set/,
  ],
  ['a broken key', { models: [{ keyEnv: 'WAVER_TEST_KEY' }] }, '', /a space or line break/],
  ['a provider without a key', { models: [{ preset: 'openai' }] }, '', /needs a key/],
  [
    'a model in a browser',
    { models: [{ baseUrl: 'browser://this-browser' }] },
    '',
    /runs in a browser.*llama-server/,
  ],
  ['meaning in the suite', { settings: { method: 'meaning' } }, '', /--meaning-model DIR, or/],
  ['meaning without a model', {}, '--method meaning', /needs --meaning-model/],
  ['a model without meaning', {}, '--meaning-model @folder', /needs --method meaning/],
  ['an empty model folder', {}, '--method meaning --meaning-model @folder', /Cannot use/],
  ['a missing baseline', {}, '--baseline @none.jsonl', /none.jsonl: there is no such file/],
  ['a baseline without answers', {}, '--baseline @scores.csv', /holds no answers/],
  ['a broken baseline', {}, '--baseline @broken.jsonl', /broken.jsonl: .*ine 2/],
  ['an unknown ending', {}, '--report @report.pdf', /ends in .html, .md or .xml/],
  ['a report in no folder', {}, '--report @none/a.md', /there is no folder/],
  ['results below a file', {}, '--out @scores.csv/out.jsonl', /there is no folder/],
  ['results on a folder', {}, '--out @folder', /it is a folder/],
  ['results on the suite', {}, '--out @folder/../suite.json', /would overwrite the suite/],
  ['a report on the results', {}, '--out @a.md --report @a.md', /would overwrite the results/],
  ['results on standard output', {}, '--out -', /needs the path of a file/],
  ['a second suite', {}, 'other.json', /Give one SUITE/],
])('refuses %s before any request', async (_, suite, flags, message) => {
  setKey(`${KEY} x`);
  const { run, server, write, path, folder } = await servedSuite(suite);
  mkdirSync(path('folder'));
  write('scores.csv', 'ci\n50%');
  write('broken.jsonl', '{"prompt": "a", "responses": ["b"]}\n{"prompt": 1, "responses": 2}\n');
  const given = flags.split(' ').flatMap((word) => word.replace('@', `${folder}/`) || []);
  const { code, stdout, stderr } = await run('--out', path('out.jsonl'), ...given);
  expect([code, stdout, stderr]).toEqual([1, '', expect.stringMatching(message)]);
  expect(stderr).not.toContain(KEY);
  expect([server.requests.length, existsSync(path('out.jsonl'))]).toEqual([0, false]);
});

test("a model's text moves no cursor, gives a CI runner no command and shows no key", async () => {
  setKey(KEY);
  const models = [{ name: '::warning::q8', keyEnv: 'WAVER_TEST_KEY' }];
  const { run, runAsText, script, write, path, read } = await servedSuite({ models });
  script.reply = () => JSON.stringify({ a: `::error::x ##[error] \u001b[\u009b\u202e\n${KEY}` });
  const baseline = ['--baseline', write('base.jsonl', recorded(sums(6)))];
  const json = await run(...baseline, '--out', path('out.jsonl'));
  expect(json.models[0].prompts[0].after.answers[0].label).toContain('##[error]');
  expect(read('out.jsonl')).not.toContain(KEY);
  for (const { stdout, stderr } of [json, await runAsText(), await runAsText(...baseline)]) {
    expect(stdout).toContain('::error::x');
    expect(stdout + stderr).not.toMatch(/^\s*::|##\[|[^\P{Cc}\n]|\u202e|4f9a1c77/mu);
  }
});
