import { expect, test } from 'vitest';
import { readEpisodes } from '../../../src/core/formats/read';
import { sourceOfBytes } from '../../support/source';
import { outcomeOf, read } from './reading';

const lines = (...rows) => rows.map((row) => JSON.stringify(row)).join('\n');
const row = (responses, more = {}) => ({ prompt: 'Which city?', responses, ...more });
const STEADY = row(['Paris', 'Paris']);
const SPLIT = row(['Paris', 'Lyon']);
const calling = (name, id = 7) => ({
  content: 'One moment.',
  tool_calls: [{ type: 'function', function: { name, arguments: JSON.stringify({ id }) } }],
});
const MESSAGES = [
  { role: 'system', content: 'You are a support agent.' },
  { role: 'user', content: [{ type: 'text', text: 'Where is order 7?' }] },
];
const CALLS = { messages: MESSAGES, responses: [calling('lookup'), calling('refund')] };
const PROSE = {
  prompt: 'Tell me a story.',
  responses: [
    'An old fisherman rowed out every morning, and the gulls followed him until the fog closed in.',
    'Deep in the forest a small fox kept a garden, which the other animals thought was very strange.',
  ],
};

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
  [['Paris'], { fault: false, fault_code: 0, correct: 1, failed: 0 }],
  [[' '], { fault: false, fault_code: 0, failed: 1 }],
  [['', null, ' '], { fault: true, fault_code: 1, failed: 1 }],
  [['Paris', 'Paris', '', '', null], { fault: true, fault_code: 1, failed: 0.6 }],
  [
    [{ refusal: 'No.' }, { content: null, refusal: 'No.' }],
    { fault: true, fault_code: 2, failed: 1 },
  ],
  [['Lyon', ''], { fault: true, fault_code: 1, correct: 0, failed: 0.5 }],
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
  [
    row([{ tool_calls: [{}] }]),
    'answer 1 of responses cannot be read: its tool call 1 has no name',
  ],
  [{ responses: [{ content: 'a' }] }, 'prompt is missing'],
  [{ responses: ['a'], messages: 'Hi' }, 'messages is "Hi"; expected a list of chat messages'],
  [{ responses: ['a'], messages: [] }, 'messages is empty'],
  [{ responses: ['a'], messages: ['Hi'] }, 'message 1 of messages is "Hi"'],
  [{ responses: ['a'], prompt: [{ content: 'Hi' }] }, 'the role of message 1 of prompt is missing'],
  [row(['a'], { expected: ['a', { b: 1 }] }), 'item 2 of expected is an object'],
  [row(['a'], { time: 'soon' }), 'time is "soon"'],
])('refuses or skips bad row %#', async (bad, problem) => {
  const refusalOf = async (text) => (await outcomeOf(text)).refusal.message;
  expect(await refusalOf(lines(bad, STEADY))).toContain(`At line 1, ${problem}`);
  expect(await refusalOf(JSON.stringify([STEADY, bad]))).toContain(
    `At line 1, episode 2, ${problem}`,
  );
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

test.each([
  ['one object', JSON.stringify(CALLS, null, 2)],
  ['JSON Lines', lines(CALLS, CALLS)],
  ['an array', JSON.stringify([CALLS, CALLS])],
  ['a list of episodes', JSON.stringify({ episodes: [CALLS] })],
  ['a fence', `\`\`\`json\n${lines(CALLS)}\n\`\`\``],
  ['Python', lines(CALLS).replaceAll('"One moment."', 'None')],
  ['capital keys', lines(CALLS).replace('"messages', '"Messages')],
  ['a conversation under prompt', lines(CALLS).replace('"messages', '"prompt')],
  ['a row whose prompt is null', lines({ prompt: null, ...CALLS, expected: null, fields: null })],
])('reads a conversation and its calls in %s', async (_, text) => {
  const { rows, series, warned } = await read(text);
  expect(rows[0]).toMatchObject({ ci_out: 65535, unassessed: 0, failed: 0 });
  expect(series[0].answers.rows[0]).toMatchObject({
    prompt: 'Where is order 7?',
    messages: MESSAGES,
  });
  expect(warned).toBe('');
});

test.each([
  ['text and a message', ['Paris', { role: 'assistant', content: 'Paris' }], 0],
  ['reasoning in a message', ['Paris', { content: '<think>Lyon?</think>Paris' }], 0],
  [
    'two spellings of a call',
    [calling('a'), { tool_calls: [{ name: 'a', arguments: { id: 7 } }] }],
    0,
  ],
  ['other arguments', [calling('a', 7), calling('a', 8)], 65535],
  ['a call and its words alone', [calling('a'), 'One moment.'], 65535],
])('compares %s', async (_, responses, ci) => {
  expect((await read(lines(row(responses)))).rows[0].ci_out).toBe(ci);
});

test.each([
  [
    ['Lyon', 1912, ' '],
    ['Lyon', '1912'],
  ],
  [{ name: 'lookup' }, { name: 'lookup' }],
  [[], undefined],
  [{}, undefined],
])('reads the expected answer %j', async (expected, kept) => {
  const { series } = await read(lines({ ...STEADY, expected }));
  expect(series[0].answers.rows[0].expected).toEqual(kept);
});

test.each([
  ['lookup', 0.5],
  [['refund', 'lookup'], 1],
  [{ name: 'refund', arguments: { id: 7 } }, 0.5],
  [{ arguments: { id: 8 } }, 0],
])('checks calls against %j', async (expected, correct) => {
  expect((await read(lines({ ...CALLS, expected }))).rows[0].correct).toBe(correct);
});

test('fields say what counts, row by row', async () => {
  const scored = row(['{"id": 1, "score": 0.8}', '{"id": 2, "score": 0.85}']);
  const rules = [
    undefined,
    { id: 'ignore', score: null },
    { id: 'ignore', score: 0.1 },
    { id: 'Ignore', score: '0.1' },
  ];
  const { rows, warned } = await read(lines(...rules.map((fields) => ({ ...scored, fields }))));
  expect(rows.map(({ ci_out }) => ci_out)).toEqual([65535, 65535, 0, 0]);
  expect(warned).toBe('');
});

test.each([
  [{ fields: { id: 'ignored' } }, 'the rule for "id" in fields is "ignored"'],
  [{ fields: { score: -1 } }, 'the rule for "score" in fields is -1'],
  [{ responses: [2 ** 60, 2 ** 60] }, 'a number of 16 digits or more was rounded'],
  [{ fields: ['id'] }, 'fields is a list'],
  [{ messages: ['Hi'] }, 'message 1 of messages is "Hi"'],
  [{ responses: ['Paris', { title: 'A', content: 'Paris' }] }, 'an answer has "title" beside'],
])('warns once of the rows with %j', async (more, doubt) => {
  const { rows, warnings } = await read(lines(STEADY, ...Array(3).fill({ ...STEADY, ...more })));
  expect(rows).toHaveLength(4);
  expect(warnings).toHaveLength(1);
  expect(warnings[0].message).toContain(`At line 2, ${doubt}`);
  expect(warnings[0].message).toContain('3 such rows');
});

test('numbers keep their columns under the names that Waver also uses', async () => {
  const own = { messages: 4, fields: 2, failed: 3 };
  const { rows, warned } = await read(lines({ ...SPLIT, ...own }));
  expect(rows).toMatchObject([{ ...own, conflict: 1 }]);
  expect(warned).toContain('"failed" was kept');
});

test('an episode with its own CI may carry a chat', async () => {
  expect((await read(lines({ ci_out: 900, ...CALLS }))).rows).toEqual([{ ci_out: 900 }]);
});

test('says which episodes rest on wording, unless wording was asked for', async () => {
  const text = lines(STEADY, PROSE, PROSE);
  const { rows, warnings } = await read(text);
  expect(rows.map(({ unassessed }) => unassessed)).toEqual([0, 1, 1]);
  expect(warnings).toMatchObject([
    {
      choice: 'method',
      message: expect.stringContaining(
        '2 of 3 episodes, first at episode 2: the CI rests on wording',
      ),
    },
  ]);
  const byWords = await read(text, { method: 'jaccard' });
  expect(byWords.warned).toBe('');
  expect(byWords.rows[1]).not.toHaveProperty('unassessed');
});
