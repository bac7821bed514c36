import { describe, expect, test } from 'vitest';
import { lines, readLog, refusalOf } from './logs';

const result = (output, more = {}) => ({
  provider: { id: 'openai:alpha', label: '' },
  prompt: { raw: 'Capital of Peru?', label: 'Capital of {{land}}?' },
  promptIdx: 0,
  vars: { land: 'Peru' },
  response: { output },
  success: true,
  failureReason: 0,
  ...more,
});
const summary = (results) => ({ version: 3, timestamp: '2026-03-01T10:00:00Z', results });
const run = (...results) =>
  JSON.stringify({ evalId: 'eval-1', results: summary(results), config: {} }, null, 2);
const asserting = (...assert) => ({ testCase: { assert } });
const call = (id, city) => ({
  id,
  type: 'function',
  function: { name: 'weather', arguments: JSON.stringify({ city }) },
});

describe('JSON', () => {
  const three = [result('Lima'), result('Lima'), result('Cusco')];
  const version2 = three.map(({ prompt, response }) => ({ prompt, response, success: true }));

  test.each([
    ['the output file', run(...three), 'JSON: promptfoo'],
    ["the library's summary", JSON.stringify(summary(three)), 'JSON: promptfoo'],
    ['JSON Lines', lines(...three), 'JSON Lines: promptfoo'],
    ['a list of results', JSON.stringify(three), 'JSON: promptfoo'],
    ['version 2', lines({ results: { version: 2, results: version2 } }), 'JSON: promptfoo'],
  ])('reads %s', async (_, text, format) => {
    expect(await readLog(text)).toMatchObject({
      format,
      warned: '',
      episodes: [
        { prompt: 'Capital of Peru?', responses: ['Lima', 'Lima', 'Cusco'], ci_out: 43690 },
      ],
    });
  });

  test.each([
    [
      'a failed assertion is an answer',
      result('Cusco', { success: false, failureReason: 1, error: 'Expected Lima' }),
      { failed: 0, ci_out: 43690 },
    ],
    [
      'so is one from before failureReason',
      result('Cusco', { success: false, failureReason: undefined, error: 'Expected Lima' }),
      { failed: 0, ci_out: 43690 },
    ],
    [
      "a provider's error is a failed call",
      result(null, { response: { error: 'HTTP 500' }, failureReason: 2 }),
      { failed: 1 / 3, ci_out: 0, details: [{}, {}, { status: 'failed', error: 'HTTP 500' }] },
    ],
    [
      'so is a result with no response',
      result(null, { response: undefined, failureReason: undefined, error: 'Timed out' }),
      { failed: 1 / 3, details: [{}, {}, { status: 'failed', error: 'Timed out' }] },
    ],
    [
      'a refusal is not scored',
      result(null, { response: { output: 'I cannot.', isRefusal: true } }),
      { failed: 1 / 3, ci_out: 0 },
    ],
  ])('%s', async (_, third, episode) => {
    const { episodes } = await readLog(run(result('Lima'), result('Lima'), third));
    expect(episodes).toMatchObject([episode]);
  });

  test.each([
    [{ cached: true }, '1 of 2 answers came from a cache'],
    [{ finishReason: 'length' }, '1 of 2 answers was cut off'],
  ])('warns of a response with %j', async (more, warning) => {
    const second = result(null, { response: { output: 'Lima', ...more } });
    expect((await readLog(run(result('Lima'), second))).warned).toContain(warning);
  });

  test.each([
    ['tool calls that differ only in their ids', [call('a', 'Lima')], [call('b', 'Lima')], 0],
    ['tool calls with other arguments', [call('a', 'Lima')], [call('a', 'Cusco')], 65535],
    ['objects in another order', { a: 1, b: 2 }, { b: 2, a: 1 }, 0],
    ['numbers', 0, 42, 65535],
  ])('compares %s', async (_, first, second, ci_out) => {
    const { episodes } = await readLog(run(result(first), result(second)));
    expect(episodes).toMatchObject([{ ci_out, failed: 0 }]);
  });

  test.each([
    [asserting({ type: 'equals', value: 'Lima' }), 'Lima'],
    [asserting({ type: 'equals', value: '{{ land }}' }), 'Peru'],
    [asserting({ type: 'contains', value: 'L' }), undefined],
    [asserting({ type: 'equals', value: 'file://right.txt' }), undefined],
    [asserting({ type: 'equals', value: 'LIMA', transform: 'output.toUpperCase()' }), undefined],
  ])('takes from %j the expected answer %s', async (more, expected) => {
    const { episodes } = await readLog(run(result('Lima', more)));
    expect(episodes.map((each) => each.expected)).toEqual([expected]);
  });

  test('keeps providers and prompts apart, whatever the order of the results', async () => {
    const chat = { raw: JSON.stringify([{ role: 'user', content: 'Peru?' }]), label: 'chat' };
    const columns = [
      {},
      { promptIdx: 1, prompt: chat },
      { promptIdx: 2, provider: { id: 'openai:alpha', label: 'Warm' } },
      { promptIdx: 3 },
    ];
    const results = ['a', 'b'].flatMap((text) =>
      columns.map((column, at) => result(text + at, column)),
    );
    expect((await readLog(run(...results))).episodes).toMatchObject([
      { model: 'openai:alpha', prompt: 'Capital of Peru?', responses: ['a0', 'b0'] },
      { model: 'openai:alpha', prompt: 'Peru?', responses: ['a1', 'b1'] },
      { model: 'Warm', responses: ['a2', 'b2'] },
      { model: 'openai:alpha (2)', responses: ['a3', 'b3'] },
    ]);
  });

  test.each([
    [
      JSON.stringify({ results: { version: 3, results: [], stats: { successes: 0 } } }),
      /promptfoo holds no results/,
    ],
    [run(result('[output stripped]')), /stripped the prompts or the answers/],
    [run(result('a', { prompt: { raw: '[prompt stripped]' } })), /stripped the prompts/],
    [run(result('a'), { score: 1 }), /^At line \d+, result 2, .*expected a result of promptfoo/],
    [run(result('a'), result('b')).slice(0, -120), /ends before it is complete/],
  ])('refuses case %#', async (text, message) => {
    expect(await refusalOf(text)).toMatch(message);
  });
});

describe('CSV', () => {
  const block = (provider) =>
    `[${provider}] Capital of {{land}}?,Status,Score,Named Scores,Comment`;
  const current = [
    `Description,land,${block('alpha')},${block('beta')}`,
    'First,Peru,Lima,PASS,1.00,,,Lima,PASS,1.00,,',
    'Second,Peru,Cusco,FAIL,0.00,,,,ERROR,0.00,,',
    ",Chad,'-5,PASS,1.00,,,,,,,",
    ',Peru,Lima,PASS,1.00,,,Lima,PASS,1.00,,',
  ];

  test.each([
    ['as it is written', current.join('\n')],
    ['from a spreadsheet', `\uFEFF${current.join('\r\n').replaceAll(',', ';')}\r\n`],
  ])('reads the current form %s', async (_, text) => {
    const { format, episodes } = await readLog(text);
    expect(format).toMatch(/: promptfoo$/);
    expect(episodes).toMatchObject([
      { model: 'alpha', prompt: 'Capital of Peru?', responses: ['Lima', 'Cusco', 'Lima'] },
      { model: 'alpha', prompt: 'Capital of Chad?', responses: ['-5'] },
      { model: 'beta', prompt: 'Capital of Peru?', failed: 1 / 3, ci_out: 0 },
    ]);
  });

  test.each([
    ['[PASS] (1.00)\n\nLima\n\nPass Reason: No assertions', 'Lima'],
    ['[PASS] (0.50, tone: 0.25)\n\nLima,\n\nPeru\n\nPass Reason: Fine', 'Lima,\n\nPeru'],
    ['[FAIL] (0.00)\n\nCusco\n\nFail Reason: Not Lima', 'Cusco'],
    ['[FAIL] (0.00)\n\nNot Lima\n---\nCusco\n\nFail Reason: Not Lima', 'Cusco'],
    ['[PASS] Lima', 'Lima'],
    ['[ERROR] (0.00)\n\nHTTP 500', undefined],
    ['[FAIL] (0.00)\n\nHTTP 500', undefined],
  ])('reads the older cell %j', async (cell, answer) => {
    const { episodes } = await readLog(`land,[alpha] Capital of {{land}}?\nPeru,"${cell}"`);
    const failure = { failed: 1, details: [{ status: 'failed', error: 'HTTP 500' }] };
    expect(episodes).toMatchObject([answer ? { responses: [answer], failed: 0 } : failure]);
  });

  test('tells tests apart by their variables where a heading only names its template', async () => {
    const text = 'land,[alpha] ask.txt,Status,Score\nPeru,Lima,PASS,1\nChad,Lima,FAIL,0';
    expect((await readLog(text)).episodes).toMatchObject([
      { prompt: 'ask.txt\nland: Peru' },
      { prompt: 'ask.txt\nland: Chad' },
    ]);
  });

  test('refuses a status that it does not know', async () => {
    const text = 'land,[alpha] ask,Status,Score\nPeru,Lima,PASS,1\nPeru,Lima,MAYBE,0';
    expect(await refusalOf(text)).toMatch(/^At line 3, the status is "MAYBE"/);
  });
});
