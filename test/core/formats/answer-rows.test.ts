import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { samplesOf } from '../../../src/core/formats/scoring/recorded-samples';
import { runsOf } from '../../../src/core/recorded-runs';
import { outcomeOf, read } from './reading';

const lines = (...rows) => rows.map((row) => JSON.stringify(row)).join('\n');
const answersIn = ({ series }) => series.flatMap(({ answers }) => answers.rows);
const said = (reading) => answersIn(reading).map(({ prompt, responses }) => [prompt, ...responses]);
const refusalOf = async (input, choices = {}) => (await outcomeOf(input, choices)).refusal;

test('groups by model and prompt, in order of first appearance', async () => {
  const folder = 'test/fixtures/vectors/other-tools';
  const { series, format } = await read(readFileSync(`${folder}/long-csv.csv`));
  const expected = JSON.parse(readFileSync(`${folder}/long-csv.expected.json`, 'utf8'));
  expect(format).toBe('CSV: one answer a row');
  expect(
    series.map(({ name, episodes }) => ({
      name,
      episodes: episodes.length,
      ci: [...episodes.columns.get('ci_out')].map((ci) => Number((ci / 65535).toFixed(6))),
    })),
  ).toEqual(expected.series);
});

describe('finds the prompt and the answer', () => {
  const chat = [{ role: 'user', content: 'Q?' }];
  const completion = (content) => ({ id: content, choices: [{ message: { content } }] });
  const both = (row) => [row('A'), row('B')];
  test.each([
    ['CSV', 'Question,Answer\nQ?,A\nQ?,B'],
    ['TSV', 'input\toutput\nQ?\tA\nQ?\tB'],
    ['semicolons under a title', 'My results\n\nPrompt;Model Response\nQ?;A\nQ?;B'],
    ['Markdown', '| query | reply |\n|---|---|\n| Q? | A |\n| Q? | B |'],
    ['row ids', 'id,prompt,completion\n1,Q?,A\n2,Q?,B'],
    ['an id for the prompt', lines(...both((output) => ({ item_id: 'Q?', output })))],
    ['an array', JSON.stringify(both((actualOutput) => ({ input: 'Q?', actualOutput })))],
    [
      'a list in an object',
      JSON.stringify({ version: 1, results: both((reply) => ({ query: 'Q?', reply })) }),
    ],
    [
      'a data frame',
      JSON.stringify({ prompt: { 0: 'Q?', 1: 'Q?' }, response: { 0: 'A', 1: 'B' } }),
    ],
    ['a list under its prompt', lines({ prompt: 'Q?', samples: both((output) => ({ output })) })],
    ['messages', lines(...both((text) => ({ messages: chat, response: completion(text) })))],
    [
      'a request',
      lines(...both((content) => ({ input: { messages: chat }, output: { content } }))),
    ],
    [
      'messages as Python prints them',
      `messages,response\n${both((text) => `"[{'role': 'user', 'content': 'Q?'}]",${text}`).join('\n')}`,
    ],
    ['token counts beside them', 'prompt,response,input,output\nQ?,A,12,3\nQ?,B,13,4'],
    [
      'several choices',
      lines({ prompt: 'Q?', response: { choices: both((text) => ({ index: 0, text })) } }),
    ],
  ])('in %s', async (_, input) => expect(said(await read(input))).toEqual([['Q?', 'A', 'B']]));

  test('numbers, words for nothing and JSON are answers', async () => {
    expect(said(await read('prompt,answer\n6 × 7?,42\n6 × 7?,0\n6 × 7?,None'))).toEqual([
      ['6 × 7?', '42', '0', 'None'],
    ]);
    const outputs = [4.5, false, { title: 'T', content: 'C' }, [1, 2]];
    expect(said(await read(lines(...outputs.map((output) => ({ input: 'Q', output })))))).toEqual([
      ['Q', '4.5', 'false', '{"title":"T","content":"C"}', '[1,2]'],
    ]);
  });

  test('an answer may hold lines, quotes and a code fence', async () => {
    const code = 'Here, "as asked":\n```js\nf(1, 2);\n```\nDone, then.';
    const row = `Write f,"${code.replaceAll('"', '""')}"\n`;
    expect(said(await read(`prompt,response\n${row}${row}`))).toEqual([['Write f', code, code]]);
  });

  test('every part of a prompt tells prompts apart', async () => {
    const parts = 'instruction,input,output\nNegate,good,bad\nNegate,up,down\nNegate,good,bad';
    expect(said(await read(parts))).toEqual([
      ['Negate\n\ngood', 'bad', 'bad'],
      ['Negate\n\nup', 'down'],
    ]);
    const systems = 'system,prompt,response\nIn French,Hi,Salut\nIn German,Hi,Hallo';
    expect(said(await read(systems))).toHaveLength(2);
  });

  test('two Unicode spellings are one prompt and one model', async () => {
    const reading = await read('model,prompt,response\ncaf\u00e9,\u00e9?,A\ncafe\u0301,e\u0301?,B');
    expect(said(reading)).toEqual([['\u00e9?', 'A', 'B']]);
  });
});

describe('the expected answer', () => {
  test.each(['query,answer,ref_answer', 'prompt,response,answer', 'input,output,target'])(
    'is the last of %s',
    async (header) => {
      const { rows } = await read(
        `${header}\nCapital of Peru?,Lima,Lima\nCapital of Peru?,Cusco,Lima`,
      );
      expect(rows[0].correct).toBe(0.5);
    },
  );

  test('never passes for the answer of a row that has none', async () => {
    const asked = { prompt: 'Capital of Peru?', answer: 'Lima' };
    const reading = await read(lines(asked, { ...asked, response: 'Cusco' }));
    expect(said(reading)).toEqual([['Capital of Peru?', '', 'Cusco']]);
  });

  test('is not checked where rows disagree on it', async () => {
    const { rows, warned } = await read('prompt,response,expected\nQ?,A,A\nQ?,A,B');
    expect(rows[0].correct).toBeUndefined();
    expect(warned).toContain('At line 3, "Q?" has another expected answer');
  });
});

describe('reads as episodes', () => {
  test.each([
    ['token counts', 'model,input,output\nm,120,30\nm,"1,200",45', { input: 120, output: 30 }],
    ['counts in JSON', lines({ input: 1, output: 2 }, { input: 3, output: 4 }), { input: 1 }],
    ['counts beside a prompt', 'prompt,input,output\nHi,12,30\nHi,12,31', { input: 12 }],
    ['amounts', 'input,output\n12 kB,3 kB\n14 kB,4 kB', { output: 3 }],
    [
      'counts in objects',
      lines(...[3, 4].map((ms) => ({ input: { tokens: 9 }, output: { tokens: ms }, ms }))),
      { ms: 3 },
    ],
    ['an id beside numbers', 'id,output\n1,30\n2,31', { output: 30 }],
    ['a fault', 'prompt,response,fault\nQ?,A,true\nQ?,A,false', { fault: true }],
    ['a ghost', 'prompt,response,ghost\nQ?,A,true\nQ?,A,false', { ghost_confirmed: true }],
    [
      'a log of requests',
      'time,id,response,latency_ms\n2026-03-01,7,OK,120\n2026-03-02,7,Busy,9000',
      { latency_ms: 120 },
    ],
    ['a CI', 'prompt,response,ci_out\nQ?,A,1000\nQ?,B,2000', { ci_out: 1000 }],
    [
      'a CI beside a list of answers',
      lines(
        ...[1000, 2000].map((ci_out) => ({ ci_out, samples: [{ prompt: 'Q?', response: 'A' }] })),
      ),
      { ci_out: 1000 },
    ],
    ['a late CI', lines({ prompt: 'Q', answer: 'A', n: 1 }, { ci_out: 9000 }), { n: 1 }],
  ])('%s', async (_, input, first) => {
    const { rows, series } = await read(input);
    expect(rows).toHaveLength(2);
    expect(rows[0]).toMatchObject(first);
    expect(series[0].answers).toBeUndefined();
  });

  test('counts with one bad cell, which is named', async () => {
    const { message } = await refusalOf('input,output\noops,1\n2,3\n4,5');
    expect(message).toContain('At line 2, input is "oops"; expected a number');
  });

  test('but not prompts of which a few are numbers', async () => {
    expect(said(await read('input,output\n7,odd\nseven,odd\nseven,odd'))).toHaveLength(2);
  });
});

test('rows that have responses are never merged', async () => {
  const row = { prompt: 'Q?', responses: ['A', 'A'], response: 'A' };
  expect((await read(lines(row, row))).rows).toHaveLength(2);
});

test('an answer without a prompt is an episode and a run by itself', async () => {
  const reading = await read('prompt,response\n,A\n,B\nQ?,C');
  expect(said(reading)).toEqual([
    ['', 'A'],
    ['', 'B'],
    ['Q?', 'C'],
  ]);
  expect(runsOf(answersIn(reading)).map(({ rows }) => rows)).toEqual([[0], [1], [2]]);
});

describe('how a call ended', () => {
  test.each([
    [{ error: 'timeout' }, 'failed'],
    [{ error: { message: 'overloaded' }, response: null }, 'failed'],
    [{ error: true, response: 'Internal error' }, 'failed'],
    [{ response: { error: { message: 'Slow down' } } }, 'failed'],
    [{ status: 429, response: 'Too many requests' }, 'failed'],
    [{ status: 'failure', response: {} }, 'failed'],
    [{ finish_reason: 'error', response: 'Ha' }, 'failed'],
    [{ finish_reason: 'content_filter', response: 'Ha' }, 'refused'],
    [{ response: '' }, 'empty'],
    [{ level: 'ERROR', response: 'Ha' }, 'failed'],
    [{ level: 400, response: 'B' }, 'usable'],
    [{ status: 'FAIL', response: 'B' }, 'usable'],
    [{ status: 200, error: 'None', response: 'B' }, 'usable'],
    [{ error: 0.25, response: 'B' }, 'usable'],
    [{ error: false, response: 'B' }, 'usable'],
  ])('%j is %s', async (ending, status) => {
    const good = { prompt: 'Q?', response: 'A' };
    const reading = await read(lines({ prompt: 'Q?', ...ending }, good, good, good));
    expect(samplesOf(answersIn(reading)[0])[0].status).toBe(status);
    expect(reading.rows[0].failed).toBe(status === 'usable' ? 0 : 0.25);
  });

  test('calls that mostly failed make a fault', async () => {
    const { rows } = await read('prompt,response,error\nQ?,A,\nQ?,,timeout\nQ?,,timeout');
    expect(rows[0]).toMatchObject({ fault: true, failed: 2 / 3 });
  });

  test('cut-off and cached replies are scored, with a warning', async () => {
    const reading = await read(
      'prompt,response,finish_reason,cached\nQ?,<think>Hm</think>A,length,False\nQ?,A,stop,True',
    );
    expect(reading.rows[0]).toMatchObject({ ci_out: 0, failed: 0 });
    expect(samplesOf(answersIn(reading)[0])[0]).toMatchObject({ text: 'A', cutOff: true });
    expect(reading.warned).toMatch(
      /1 of 2 answers came from a cache.*\n1 of 2 answers was cut off/,
    );
  });

  test('latency and other numbers are kept as means, and counters are not', async () => {
    const reading = await read(
      ',repeat,prompt,response,error,latency_s,cost,note\n0,1,Q?,A,,1.5,2,x\n1,2,Q?,A,,0.5,4,y\n2,3,Q?,,down,0.01,,z',
    );
    expect(reading.rows[0]).toMatchObject({ latency_ms: 1000, cost: 3 });
    expect(reading.rows[0]).not.toHaveProperty('repeat');
    expect(answersIn(reading)[0].details.map(({ latencyMs }) => latencyMs)).toEqual([
      1500, 500, 10,
    ]);
    expect(reading.warned).toContain('Left out 1 column of text: "note"');
  });

  test('an error in place of an answer is a failure only if it tells of the call', async () => {
    const twice = (answer) => read(`prompt,response\nQ?,${answer}\nQ?,${answer}`);
    for (const caught of ['Error code: 429 - slow down', '[ERROR] Request timed out.']) {
      const { rows, warned } = await twice(caught);
      expect(rows[0]).toMatchObject({ fault: true, failed: 1 });
      expect(warned).toContain('was counted as a failed call');
    }
    for (const doubtful of ['ZeroDivisionError: division by zero', 'NaN', 'Connection error.']) {
      const { rows, warned } = await twice(doubtful);
      expect(rows[0]).toMatchObject({ ci_out: 0, failed: 0 });
      expect(warned).toContain(`"${doubtful}" was scored as an answer`);
    }
    expect((await twice('Errors in a connection are rare.')).warned).toBe('');
  });

  test('an answer that an error beside it rules out gets a warning', async () => {
    const { warned } = await read('prompt,response,error\nQ?,A,\nQ?,B,wrong answer');
    expect(warned).toContain('At line 3, an answer was not scored');
  });
});

describe("a server's whole reply is scored by what the model said", () => {
  const usage = (call) => ({ total_tokens: call });
  const item = (text, call) => ({
    ...{ type: 'message', id: `msg_${call}`, role: 'assistant' },
    content: [{ type: 'output_text', text }],
  });
  const calling = (name, call) => ({ id: `call_${call}`, type: 'function', function: { name } });
  const gemini = (parts, call) => ({
    candidates: [{ content: { role: 'model', parts }, finishReason: 'STOP' }],
    usageMetadata: usage(call),
  });
  const replies = Object.entries({
    Anthropic: (text, call) => ({ ...item(text, call), usage: usage(call) }),
    Responses: (text, call) => ({
      ...{ id: `resp_${call}`, object: 'response', error: null },
      output: [{ type: 'reasoning', id: `rs_${call}` }, item(text, call)],
    }),
    Gemini: (text, call) => gemini([{ text: `Hm ${call}`, thought: true }, { text }], call),
    "Gemini's call": (name, call) => gemini([{ functionCall: { name, args: {} } }], call),
    Ollama: (response, call) => ({ response, done: true, total_duration: call }),
    'a list of calls': (name, call) => [calling(name, call)],
    'a tool use': (name, call) => [{ type: 'tool_use', id: `toolu_${call}`, name, input: {} }],
  });
  const ciOf = async (row) => {
    const rows = ['Lima', 'Lima', 'Cusco'].map((text, call) => ({
      prompt: 'Capital of Peru?',
      ...row(text, call),
    }));
    return (await read(lines(...rows))).rows.map(({ ci_out }) => ci_out / 65535);
  };

  test.each(replies)('%s, as JSON and as its text', async (_, reply) => {
    expect(await ciOf((...given) => ({ response: reply(...given) }))).toEqual([2 / 3]);
    const asText = (...given) => ({ response: JSON.stringify(reply(...given)) });
    expect(await ciOf(asText)).toEqual([2 / 3]);
  });

  test.each(
    Object.entries({
      'a wrapper': (text, call) => ({ response: { text, tokens: call } }),
      'calls in a column': (name, call) => ({
        response: 'Wait.',
        tool_calls: [calling(name, call)],
      }),
      'names of calls': (name) => ({ response: null, tool_calls: [name] }),
      'a count of calls': (response, call) => ({ response, tool_calls: call }),
      'a conversation that ends in the answer': (response, id) => ({
        response,
        messages: [
          { role: 'user', content: 'Capital of Peru?', id },
          { role: 'assistant', content: response },
        ],
      }),
      "the model's own parts": (src) => ({
        response: [
          { type: 'text', text: 'See' },
          { type: 'image', src },
        ],
      }),
      "the model's own text": (city) => ({ response: { text: 'Here', city } }),
      "the model's own content": (type) => ({ response: { type, content: 'Here' } }),
    }),
  )('%s', async (_, row) => expect(await ciOf(row)).toEqual([2 / 3]));
});

describe('answers that were asked for in different ways', () => {
  const chat = [{ role: 'user', content: 'Q?' }];
  test.each([
    ['prompt,response,temperature\nQ?,A,0\nQ?,A,0.0\nQ?,B,1', '"1" for "temperature"'],
    ['question,context,answer\nWho?,Emma,Austen\nWho?,Ulysses,Joyce', '"Ulysses" for "context"'],
    [
      lines(
        ...['a', 'b'].map((model) => ({
          prompt: 'Q?',
          response: { model, role: 'assistant', content: model },
        })),
      ),
      '"b" for "model"',
    ],
  ])('get a warning: %j', async (input, difference) => {
    expect((await read(input)).warned).toContain(`was asked with ${difference}`);
  });

  test('get none where each prompt keeps its setting', async () => {
    const { warned } = await read('prompt,response,temperature\nQ?,A,0\nR?,B,1\nQ?,A,0');
    expect(warned).not.toContain('was asked with');
  });

  test.each([
    (provider) => ({ provider, prompt: 'Q?' }),
    (model) => ({ input: { model, messages: chat } }),
    (system) => ({ input: { system, messages: chat } }),
  ])('stay apart by provider, or by the model or system of a request: %#', async (asked) => {
    const rows = ['a', 'b', 'a', 'b'].map((name) => ({ ...asked(name), output: name }));
    expect((await read(lines(...rows))).rows).toMatchObject([{ ci_out: 0 }, { ci_out: 0 }]);
  });
});

test('text among the numbers of a side column costs the column, and no answer', async () => {
  const input = 'prompt,response,parsed\nSum?,4,4\nSum?,4,4\nSum?,Many,Many';
  const reading = await read(input, { skipBadRows: true });
  expect(said(reading)).toEqual([['Sum?', '4', '4', 'Many']]);
  expect(reading.rows[0]).not.toHaveProperty('parsed');
  expect(reading.warnings).toContainEqual({ message: expect.stringContaining('parsed'), line: 4 });
});

describe('a data set with its own "answer"', () => {
  test.each(['pred', 'Predicted', 'generated', 'llm_answer', 'gpt4_response'])(
    'is scored by %s',
    async (heading) => {
      const { rows, warned } = await read(`question,answer,${heading}\nSum?,4,4\nSum?,4,5`);
      expect(rows).toMatchObject([{ ci_out: 65535, correct: 0.5 }]);
      expect(warned).toContain(`Read "${heading}" as the model's answer`);
    },
  );

  test.each(['true_answer', 'parsed_answer', 'output_tokens', 'response_time', 'max_output'])(
    'is not scored by %s',
    async (heading) => {
      const reading = await read(`question,answer,${heading}\nSum?,4,7\nSum?,5,7`);
      expect(said(reading)).toEqual([['Sum?', '4', '5']]);
    },
  );

  test('is refused where two columns may hold what was said', async () => {
    const input = 'question,answer,a_output,b_output\nSum?,4,4,4\nSum?,4,4,5';
    expect(await refusalOf(input)).toMatchObject({
      message: expect.stringContaining('"a_output" and "b_output"'),
      choice: 'answerField',
      pointing: expect.anything(),
    });
  });
});

test('models that are named in the metadata stay apart', async () => {
  const rows = [...'abab'].map((model) => ({ prompt: 'Q?', response: model, metadata: { model } }));
  expect((await read(lines(...rows))).rows).toMatchObject([
    { series: 'a', ci_out: 0 },
    { series: 'b', ci_out: 0 },
  ]);
});

test("LLMDrift's columns", async () => {
  const header = ',Unnamed: 0,model,trail,id,query,ref_answer,answer,cost,date,timestamp';
  const row = (trail, answer) =>
    `${trail},${trail},gpt-4,${trail},0,Is 7 prime?,Yes,${answer},9.80E-05,20230722,"07/22/2023, 21:26:27"`;
  const { rows } = await read([header, row(0, 'Yes'), row(1, 'No')].join('\n'));
  expect(rows).toMatchObject([
    { series: 'gpt-4', time: Date.UTC(2023, 6, 22, 21, 26, 27), ci_out: 65535, correct: 0.5 },
  ]);
});

describe('splitting', () => {
  const log = `time,run,prompt,response
2026-03-01T10:00:00Z,a,Q?,A
2026-03-01T23:30:00Z,a,Q?,B
2026-03-02T00:30:00Z,a,Q?,C
2026-03-02T10:00:00Z,b,Q?,D`;
  test.each([
    [{}, ['ABCD']],
    [{ split: 'day' }, ['AB', 'CD']],
    [{ split: 'day', zone: 'Europe/Paris' }, ['A', 'BCD']],
    [{ split: 'day', zone: '-05:00' }, ['ABC', 'D']],
    [{ split: 'run' }, ['ABC', 'D']],
  ])('%j gives %j', async (choices, groups) => {
    const reading = await read(log, choices);
    expect(answersIn(reading).map(({ responses }) => responses.join(''))).toEqual(groups);
    expect(reading.rows[0].time).toBe(Date.UTC(2026, 2, 1, 10));
    const offers = reading.guesses.filter(({ choice }) => choice === 'split');
    expect(offers.length > 0).toBe(!choices.split);
  });

  test('is refused where no answer can be placed, and names the row where one cannot', async () => {
    expect(await refusalOf('prompt,response\nQ?,A', { split: 'day' })).toEqual({
      message: 'The answers cannot be split by day: none has a time.',
      choice: 'split',
    });
    const partly = 'run,prompt,response\n,Q?,A\n1,Q?,B\n,Q?,C';
    expect((await refusalOf(partly, { split: 'run' })).line).toBe(2);
    expect((await read(partly, { split: 'run', skipBadRows: true })).skippedRows).toBe(2);
  });
});

test('over 200 answers are scored on a sample that keeps their shares and a lone failure', async () => {
  const rows = Array.from(
    { length: 1000 },
    (_, row) => `Is ice cold?,${row < 750 ? 'yes' : 'no'},`,
  );
  const reading = await read(['prompt,response,error', ...rows, 'Is ice cold?,,down'].join('\n'));
  expect(reading.rows).toHaveLength(1);
  expect(reading.rows[0].ci_out / 65535).toBeCloseTo(2 * 0.75 * 0.25, 1);
  expect(reading.rows[0].failed).toBeGreaterThan(0);
  expect(reading.warned).toContain('"Is ice cold?" has 1,001 answers. An even sample of 200');
});

describe('a bad row is named by its line, or skipped', () => {
  const good = { prompt: 'Q?', response: 'A' };
  test.each([
    ['time,prompt,response\n2026-03-01,Q?,"A\nB"\nsoon,Q?,A', 4, 'the time is "soon"'],
    ['prompt,response,latency_ms\nQ?,A,1\nQ?,A,slow', 3, 'latency_ms is "slow"'],
    ['prompt,response\nQ?,A\nQ?,Yes, it is', 3, 'there are 3 cells'],
    [lines({ note: 'start' }, good, good), 1, 'neither a prompt nor an answer'],
    [lines(good, { ...good, response: { role: 'user', content: 'Q?' } }), 2, 'its role is "user"'],
  ])('%j', async (input, line, problem) => {
    const refusal = await refusalOf(input);
    expect(refusal.line).toBe(line);
    expect(refusal.message).toContain(problem);
    expect((await read(input, { skipBadRows: true })).skippedRows).toBe(1);
  });
});

test('too many models are refused at the first one past the limit', async () => {
  const rows = Array.from({ length: 1001 }, (_, model) => `m${model},Q?,A`);
  const { message } = await refusalOf(['model,prompt,response', ...rows, 'a,b,c,d'].join('\n'));
  expect(message).toContain('1,000 series');
});

test("DeepEval's test cases are answers", async () => {
  const testCases = ['Lima', 'Cusco'].map((actualOutput, order) => ({
    ...{ name: `case ${order}`, input: 'Capital of Peru?', actualOutput, expectedOutput: 'Lima' },
    ...{ success: !order, metricsData: [{ name: 'Relevancy', score: 1 }], order },
  }));
  const { format, rows } = await read(
    JSON.stringify({ testRunData: { testCases, testPassed: 1 } }),
  );
  expect(format).toBe('JSON: DeepEval');
  expect(rows).toMatchObject([{ ci_out: 65535, correct: 0.5, failed: 0 }]);
});

test("a list's items take the model and time around it, unless they have their own", async () => {
  const results = [
    { prompt: 'Q?', error: 'timeout' },
    { prompt: 'Q?', response: 'A', model_name: 'own' },
  ];
  const { rows } = await read(JSON.stringify({ model: 'usual', date: '2026-03-01', results }));
  const time = Date.UTC(2026, 2, 1);
  expect(rows).toMatchObject([
    { series: 'usual', time, failed: 1 },
    { series: 'own', time },
  ]);
});

test('times are in the zone that their heading names', async () => {
  const { rows } = await read('Time (Europe/Paris),prompt,response\n2026-03-01 10:00,Q?,A');
  expect(rows[0].time).toBe(Date.UTC(2026, 2, 1, 9));
});
