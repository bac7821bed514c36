import { expect, test } from 'vitest';
import { readEpisodes } from '../../../src/core/formats/read';
import { sourceOfBytes } from '../../support/source';
import { outcomeOf, read } from './reading';

const lines = (...rows) => rows.map((row) => JSON.stringify(row)).join('\n');
const row = (responses, more = {}) => ({ prompt: 'Which city?', responses, ...more });
const STEADY = row(['Paris', 'Paris']);
const SPLIT = row(['Paris', 'Lyon']);

test.each([
  ['JSON Lines', lines(STEADY, SPLIT)],
  ['an array', JSON.stringify([STEADY, SPLIT], null, 2)],
  ['a fence', `Here:\n\`\`\`json\n${lines(STEADY, SPLIT)}\n\`\`\``],
  ['a tool result', JSON.stringify({ content: [{ type: 'text', text: lines(STEADY, SPLIT) }] })],
  ['capital keys', lines(STEADY, SPLIT).replaceAll('"responses', '"Responses')],
])('scores answers in %s', async (_, text) => {
  const { rows, format } = await read(text);
  expect(rows).toMatchObject([
    { ci_out: 0, ci_ema_out: 0 },
    { ci_out: 65535, ci_ema_out: 19661, warn: true },
  ]);
  expect(rows[0]).not.toHaveProperty('ghost_suspect');
  expect(Object.keys(rows[0])).not.toContain('input_row');
  expect(format).toMatch(/recorded answers|tool result/);
});

test.each([
  [['Paris'], { fault: false, fault_code: 0, correct: 1 }],
  [[' '], { fault: false, fault_code: 0 }],
  [['', null, ' '], { fault: true, fault_code: 1 }],
  [['Lyon', ''], { fault: true, fault_code: 1, correct: 0 }],
])('%j has no CI', async (responses, episode) => {
  expect((await read(lines(row(responses, { expected: 'Paris' })))).rows).toEqual([episode]);
});

test('blank answers count neither for nor against', async () => {
  const { rows, warned } = await read(lines(row(['Paris', '', 'Paris'], { expected: 'Paris' })));
  expect(rows).toMatchObject([{ ci_out: 0, correct: 1 }]);
  expect(warned).toContain('1 blank answer');
});

test.each([
  [0, ['0', 7]],
  [false, ['false', true]],
])('expects %j', async (expected, responses) => {
  expect((await read(lines(row(responses, { expected })))).rows[0].correct).toBe(0.5);
});

test('three steady misses in a row confirm a ghost, model by model', async () => {
  const rows = [1, 2, 3].flatMap(() => [
    { ...STEADY, expected: 'Lyon', model: 'a' },
    { ...STEADY, expected: 'Paris', model: 'b' },
  ]);
  const episodes = (await read(lines(...rows))).rows;
  expect(episodes.map((one) => `${one.series}${one.ghost_suspect_streak}`).join()).toBe(
    'a1,a2,a3,b0,b0,b0',
  );
  expect(episodes[2].ghost_confirmed).toBe(true);
});

test('other fields feed no score, and other numbers are metrics', async () => {
  const more = { label: 'wrong', correct: 0, fault: true, ema: 0.9, input_row: 5, latency_ms: 12 };
  const { rows, warned } = await read(lines({ ...STEADY, ...more }));
  expect(rows).toEqual([{ ...(await read(lines(STEADY))).rows[0], latency_ms: 12 }]);
  expect(warned).toContain('"correct" was left out');
});

test('a count named responses is still a metric', async () => {
  expect((await read('{"prompt": "a", "responses": 3}')).rows).toEqual([{ responses: 3 }]);
});

test('the method is a guess until it is chosen', async () => {
  const text = lines(row(['abc', 'xyz']));
  const chosen = await read(text, { method: 'length' });
  expect(chosen.rows[0].ci_out).toBe(0);
  expect(chosen.guesses.map(({ choice }) => choice)).not.toContain('method');
  expect((await read(text)).guesses.map(({ choice }) => choice)).toContain('method');
});

test.each([
  [{ prompt: 'a' }, 'responses is missing'],
  [row('Paris'), 'responses is "Paris"; expected a list'],
  [row([]), 'responses holds 0 answers'],
  [row(Array(201).fill('a')), 'responses holds 201 answers'],
  [row(['a', { text: 'b' }]), 'answer 2 of responses is an object'],
  [{ responses: ['a'] }, 'prompt is missing'],
  [row(['a'], { expected: ['a'] }), 'expected is a list'],
  [row(['a'], { time: 'soon' }), 'time is "soon"'],
])('refuses or skips bad row %#', async (bad, problem) => {
  const refusalOf = async (text) => (await outcomeOf(text)).refusal.message;
  expect(await refusalOf(lines(bad, STEADY))).toContain(`At line 1, ${problem}`);
  expect(await refusalOf(JSON.stringify([STEADY, bad]))).toContain(`At episode 2, ${problem}`);
  const { series, skippedRows } = await read(lines(STEADY, bad, SPLIT), { skipBadRows: true });
  expect(skippedRows).toBe(1);
  expect(series[0].answers.rows).toEqual([STEADY, SPLIT]);
});

test('scoring stops at the row where it is cancelled', async () => {
  const controller = new AbortController();
  let pauses = 0;
  const pause = async () => void (++pauses === 3 && controller.abort());
  const source = sourceOfBytes(Buffer.from(lines(...Array(10).fill(SPLIT))));
  const task = { signal: controller.signal, report: () => {} };
  await expect(readEpisodes(source, {}, task, pause)).rejects.toThrow(/abort/);
  expect(pauses).toBe(3);
});

test('single answers raise no choice that would change nothing', async () => {
  const { guesses, warned } = await read(lines(row(['Paris'])));
  expect(guesses).toEqual([]);
  expect(warned).toContain('No CI for 1 row');
});
