import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { readEpisodes } from '../../../src/core/formats/read';
import { sourceOf } from '../../../src/core/formats/text/blob-source';
import { resultLine, resultWriter, sideOfRecorded } from '../../../src/core/suite-file';
import { waver } from '../../cli/waver';
import { runOf } from '../../support/runs';

const sideOfSeries = ({ name, answers }) => sideOfRecorded(name, answers.rows, (_, at) => at + 1);

const NIGHT = Date.UTC(2026, 2, 1);
const PLACE = {
  suite: 'Tickets',
  model: 'q8',
  runId: 'r1',
  startedAt: NIGHT,
  index: 0,
  prompts: 1,
};
const TOOL = { type: 'function', function: { name: 'weather' } };
const read = (text) => readEpisodes(sourceOf(new Blob([text])), {});

/** Every cell of a night ends in one millisecond, as they can on a fast server. */
function night(number) {
  const lineOf = resultWriter();
  const startedAt = NIGHT + number * 86_400_000;
  const lines = ['q8', 'q4'].flatMap((model) =>
    ['A?', 'B?', 'C?'].map((prompt, index) => {
      const place = { ...PLACE, model, runId: `r${number}`, startedAt, index, prompts: 3 };
      return lineOf(runOf({ time: startedAt, prompt, expected: 'Paris' }), place);
    }),
  );
  return lines;
}

function troubledRun() {
  const run = runOf({
    time: NIGHT,
    answers: ['Paris', 'It is', 'half a re', '', '', '', 'a </think> b', 'Paris'],
    tokens: { prompt: 3, completion: 4, total: 7 },
    expected: { city: 'Paris' },
  });
  Object.assign(run.settings, { samples: 4, rewordings: ['Seat?'], system: 'Be brief.' });
  Object.assign(run.settings, { tools: [TOOL], fields: { id: 'ignore' } });
  const changes = [
    { used: { seed: 1, changes: ['The temperature was dropped.'] } },
    { cutOff: true },
    { status: 'failed', error: 'The connection broke.', runaway: true },
    { status: 'refused', error: 'The model refused.' },
    { error: 'The answer is empty.', cutOff: true },
    {
      status: 'usable',
      toolCalls: [{ name: 'weather', arguments: '{"id": 12345678901234567891' }],
    },
  ];
  changes.forEach((change, at) => Object.assign(run.samples[at], change));
  return run;
}

test('a row gives back every sample as it was taken, and how it was asked', async () => {
  const run = troubledRun();
  const { reading } = await read(resultLine(run, PLACE));
  const side = sideOfSeries(reading.series[0]);
  expect(side.rows[0].samples).toEqual(run.samples);
  expect(side).toMatchObject({
    name: 'q8',
    settings: { Model: 'm', Temperature: '0.7', 'System prompt': 'Be brief.' },
    rows: [{ tools: [TOOL], rewordings: ['Seat?'], fields: { id: 'ignore' }, address: 1 }],
  });
  expect(reading.series[0].answers.rows[0].origin).toMatchObject({ suite: 'Tickets', runId: 'r1' });
  expect(reading.warnings).toContainEqual({ message: 'Left 1 failed request out of the scores.' });
});

test('the results of version 1 stay readable', async () => {
  const { reading } = await read(readFileSync('test/fixtures/formats/results-v1.jsonl'));
  expect(sideOfSeries(reading.series[0]).rows[0].samples).toEqual(troubledRun().samples);
});

test('the nulls that a data frame adds to a row count as absent', async () => {
  const row = JSON.parse(resultLine(troubledRun(), PLACE));
  row.waver.details = row.waver.details.map((each) => ({ status: null, text: null, ...each }));
  row.waver.origin.settings.seed = null;
  const { reading } = await read(JSON.stringify(row));
  expect(sideOfSeries(reading.series[0]).rows[0].samples).toEqual(troubledRun().samples);
});

test('nights that were joined read without a warning, with their latency', async () => {
  const { reading } = await read([...night(0), ...night(1)].join(''));
  expect(reading.warnings).toEqual([]);
  expect(reading.series.map(({ name, episodes }) => [name, episodes.length])).toEqual([
    ['q8', 6],
    ['q4', 6],
  ]);
  expect(reading.series[0].episodes.columns.get('latency_ms')[0]).toBe(90);
});

test('--state takes every row once, however the rows are cut into files', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'waver-results-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const rules = join(folder, 'rules.json');
  const rule = { name: 'Wrong', when: 'correct < 0.5' };
  writeFileSync(rules, JSON.stringify({ format: 'waver-rules', version: 1, rules: [rule] }));
  const args = ['check', '-', '--rules', rules, '--state', join(folder, 'state.json')];
  const counts = [];
  const all = [...night(0), ...night(1), ...night(2)];
  for (const lines of [night(0).slice(0, 1), night(0), night(1), all]) {
    const { code, stdout } = await waver(args, lines.join(''));
    expect(code).toBe(0);
    counts.push(
      [...stdout.matchAll(/ in (\d+) (new )?episode/g)].map(([, count]) => Number(count)),
    );
  }
  expect(counts).toEqual([[1], [2, 3], [3, 3], [3, 3]]);
});

test.each([
  [(row) => (row.waver.version = 2), 'version 2, from a newer Waver'],
  [(row) => row.responses.pop(), 'describes 2 answers, but responses holds 1'],
  [(row) => (row.waver.origin.runId = 1), 'waver.origin.runId is not as Waver wrote it'],
])('a row whose notes cannot be trusted is refused', async (damage, cause) => {
  const row = JSON.parse(night(0)[0]);
  damage(row);
  const { refusal } = await read(`${night(0)[1]}${JSON.stringify(row)}\n`);
  expect(refusal.message).toContain('At line 2');
  expect(refusal.message).toContain(cause);
});

test("a column of the user's that is called waver stays a metric", async () => {
  const { reading } = await read('{"prompt": "A?", "responses": ["a", "a"], "waver": 3}');
  expect([...reading.series[0].episodes.columns.get('waver')]).toEqual([3]);
});

test.each(['json', 'yaml'])('check and episodes name a suite file in %s', async (ending) => {
  const text = readFileSync(`test/fixtures/formats/suite-v1.${ending}`, 'utf8');
  for (const command of ['check', 'episodes']) {
    for (const input of [text, text.replace(/"?format"?: "?waver-suite"?,?/, '')]) {
      const { code, stderr } = await waver([command, '-'], input);
      expect(code).toBe(1);
      expect(stderr).toMatch(/This is a suite file.*waver run/);
    }
  }
});
