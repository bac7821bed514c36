import { describe, expect, test } from 'vitest';
import { fieldReader, fieldsOf } from '../../../src/core/formats/pointing/fields';
import { surveyRecords } from '../../../src/core/formats/pointing/survey';
import {
  asLines,
  asTable,
  CALLS,
  HELICONE_TABLE,
  HOME_MADE,
  LANGFUSE_PAGE,
  LANGSMITH_RUNS,
  LITELLM,
  OBSERVATIONS,
  OPEN_TELEMETRY,
} from '../../support/other-logs';
import { sourceOfBytes } from '../../support/source';
import { outcomeOf, read } from './reading';

const survey = (text, choices = {}) => surveyRecords(sourceOfBytes(Buffer.from(text)), choices);
const refusalOf = async (text, choices) => (await outcomeOf(text, choices)).refusal;
const encoded = (record) =>
  Object.fromEntries(
    Object.entries(record).map(([key, value]) => [key, JSON.stringify(value ?? '')]),
  );
const QA = { promptField: 'q', answerField: 'a' };
const LANGFUSE = {
  promptField: 'input',
  answerField: 'output',
  errorField: 'level',
  modelField: 'model',
  timeField: 'startTime',
};
const HOME = {
  promptField: 'we.sent',
  answerField: "bot's words",
  modelField: 'engine',
  timeField: '["Logged [UTC]"]',
};

describe.each([
  ['a page of Langfuse', LANGFUSE_PAGE, LANGFUSE],
  [
    'pages of Langfuse, one a line',
    asLines([{ data: OBSERVATIONS.slice(0, 4) }, { data: OBSERVATIONS.slice(4) }]),
    LANGFUSE,
  ],
  ['Langfuse as a table', asTable(OBSERVATIONS), LANGFUSE],
  [
    'Langfuse as a table whose every cell is JSON',
    asTable(OBSERVATIONS.map((each) => encoded(each))),
    LANGFUSE,
  ],
  [
    'Langfuse as a table that encodes its JSON twice',
    asTable(OBSERVATIONS.map((each) => encoded({ ...each, input: JSON.stringify(each.input) }))),
    LANGFUSE,
  ],
  [
    'indented objects, one after another',
    OBSERVATIONS.map((each) => JSON.stringify(each, null, 1)).join('\n'),
    LANGFUSE,
  ],
  [
    'LiteLLM',
    LITELLM,
    { ...LANGFUSE, promptField: 'messages', answerField: 'response', errorField: 'status' },
  ],
  [
    'LangSmith',
    LANGSMITH_RUNS,
    {
      promptField: 'inputs.messages',
      answerField: 'outputs',
      errorField: 'error',
      modelField: 'extra.metadata.ls_model_name',
      timeField: 'start_time',
    },
  ],
  [
    'Helicone',
    HELICONE_TABLE,
    {
      promptField: 'request_body.messages',
      answerField: 'response_body',
      errorField: 'response_status',
      modelField: 'request_body.model',
      timeField: 'request_created_at',
    },
  ],
  [
    'OpenTelemetry',
    OPEN_TELEMETRY,
    {
      promptField: 'attributes.gen_ai.input.messages',
      answerField: 'attributes.gen_ai.output.messages',
      modelField: 'attributes.gen_ai.request.model',
      timeField: 'startTimeUnixNano',
    },
  ],
  ['a home-made table under a title', `My log\n${asTable(HOME_MADE, ';')}`, HOME],
  ['a home-made list in a code fence', `\`\`\`json\n${JSON.stringify(HOME_MADE)}\n\`\`\``, HOME],
])('%s', (_, text, pointers) => {
  test('has its fields suggested', async () => {
    expect((await survey(text)).suggested).toEqual(pointers);
  });

  test('is read by them', async () => {
    const { series, rows, format } = await read(text, pointers);
    expect(format).toContain('answers, by the chosen fields');
    expect(series[0].answers.rows).toMatchObject([
      { prompt: CALLS[0].prompt, responses: ['Paris', 'Paris', ''] },
      { prompt: CALLS[1].prompt, responses: ['Jupiter', 'Saturn', 'Jupiter'] },
    ]);
    expect(rows).toMatchObject([
      {
        series: 'small-1',
        time: CALLS[0].time.getTime(),
        ci_out: 0,
        failed: expect.closeTo(1 / 3),
      },
      { series: 'small-1', time: CALLS[1].time.getTime(), failed: 0 },
    ]);
  });
});

test.each([
  ['a.b'],
  ['a b'],
  [' a'],
  ['a[0]'],
  ['--x'],
  ['$'],
  ['*'],
  [''],
  ['a..b'],
  ['.a'],
  ['two\nlines'],
  ['0'],
  ['"a"'],
  ['__proto__'],
])('the path shown for the key %j leads back to it', (key) => {
  const record = { a: { b: 'nested' }, [key]: { [key]: ['first', 'last'] } };
  const fields = fieldsOf(record);
  expect(fields).toHaveLength(6);
  expect(fields.map(({ path }) => fieldReader(path)(record))).toEqual(
    fields.map(({ value }) => value),
  );
});

test.each([
  ['a number', 42, '42'],
  ['an object', { team: 'billing' }, '{"team":"billing"}'],
  ['a message', { role: 'assistant', content: 'Yes' }, 'Yes'],
  ['a message in parts', { role: 'model', parts: [{ text: 'Yes' }] }, 'Yes'],
])('an answer may be %s', async (_, a, response) => {
  const { series } = await read(
    asLines([
      { q: 'x', a },
      { q: 'x', a },
    ]),
    QA,
  );
  expect(series[0].answers.rows[0].responses).toEqual([response, response]);
});

test("a trace's other steps do not steer the suggestion, and the likely fields lead", async () => {
  const step = { id: 'step', model: null, input: { query: 'docs' }, output: ['a.md'] };
  const { suggested, records } = await survey(asLines([step, ...OBSERVATIONS]));
  expect(suggested).toEqual(LANGFUSE);
  expect(records[1].slice(0, 2).map(({ path }) => path)).toEqual(['input', 'output']);
});

test('prompts that a log left empty are not taken for one prompt, and the true field is offered', async () => {
  const records = CALLS.map(({ messages, completion }) => ({
    spend: 0.01,
    messages: {},
    response: completion ?? {},
    proxy_server_request: { messages },
  }));
  const { rows, warnings } = await read(asLines(records));
  expect(rows.map(({ ci_out }) => ci_out)).toEqual(CALLS.map(() => undefined));
  expect(warnings.find(({ pointing }) => pointing).pointing.suggested).toEqual({
    promptField: 'proxy_server_request.messages',
    answerField: 'response',
  });
});

test('a redacted log is refused, since all its answers would agree', async () => {
  const said = (role) => ({ role, content: 'redacted-by-litellm' });
  const record = {
    messages: [said('user')],
    response: { choices: [{ message: said('assistant') }] },
  };
  expect((await refusalOf(asLines([record, record]))).message).toContain(
    'did not keep what the model said',
  );
});

test.each([[[]], [['id-1']], [[{ name: 'quality', value: 1 }]]])(
  'traces whose scores are %j are read as answers',
  async (scores) => {
    const data = ['Paris', 'Lyon'].map((output) => ({ input: 'Capital?', output, scores }));
    const { series } = await read(JSON.stringify({ data }));
    expect(series[0].answers.rows).toMatchObject([{ responses: ['Paris', 'Lyon'] }]);
  },
);

test('cached replies are still warned of', async () => {
  const records = [true, false].map((hit) => ({ q: 'x', a: 'y', cache_hit: hit }));
  expect((await read(asLines(records), QA)).warned).toContain('1 of 2 answers came from a cache');
});

test('a table of nothing but text is read, even where a row looks like a header', async () => {
  const { series } = await read('q,a,right\nWhat passes?,time,time\nWhat passes?,42,time', {
    ...QA,
    expectedField: 'right',
  });
  expect(series[0].answers.rows).toMatchObject([{ responses: ['time', '42'], expected: 'time' }]);
});

test.each([
  ['error', 'Timed out', null],
  ['error', true, false],
  ['level', 'ERROR', 'WARNING'],
  ['status', 'failure', 'success'],
  ['http_code', 429, 200],
  ['ok', false, true],
])('%s marks a failed call with %j, and not with %j', async (key, bad, good) => {
  const records = [bad, good, good, good].map((mark) => ({ q: 'x', a: 'y', [key]: mark }));
  const { rows, guesses } = await read(asLines(records), { ...QA, errorField: key });
  expect(rows[0].failed).toBe(0.25);
  expect(guesses).toContainEqual({
    choice: 'errorField',
    description: 'Failed calls were found in 1 of 4 records',
  });
});

test('a value is read with its time and series, and a record without it is a gap', async () => {
  const text =
    'at,box,stats\n2026-03-01,east,"{""p50"": 3}"\n2026-03-02,east,{}\n2026-03-01,west,"{\'p50\': 5}"';
  const { rows, warnings } = await read(text, {
    valueField: 'stats.p50',
    timeField: 'at',
    modelField: 'box',
  });
  expect(rows).toEqual([
    { series: 'east', time: Date.UTC(2026, 2, 1), value: 3 },
    { series: 'east', time: Date.UTC(2026, 2, 2) },
    { series: 'west', time: Date.UTC(2026, 2, 1), value: 5 },
  ]);
  expect(warnings).toEqual([
    { line: 3, message: 'At line 3, there is nothing at "stats.p50", so the episode is a gap.' },
  ]);
});

test('with only the time pointed at, the other columns are read as usual', async () => {
  const { rows } = await read('date,seen,ci_out\n2020-01-01,2026-03-01,900', { timeField: 'seen' });
  expect(rows).toEqual([{ time: Date.UTC(2026, 2, 1), ci_out: 900 }]);
});

test('pointing overrules a format that is recognised', async () => {
  const text = asLines([1, 2].map((n) => ({ prompt: 'x', responses: ['a', 'b'], ci_out: 5, n })));
  expect((await read(text, { valueField: 'n' })).rows).toEqual([{ value: 1 }, { value: 2 }]);
});

test.each([
  [{ q: 'x', m: 'k' }, '"a", so the call counts as failed'],
  [{ a: 'y', m: 'k' }, '"q", so the answer is an episode by itself'],
  [{ m: 'k' }, '"a", so the record, which has no prompt either, was left out'],
  [7, '"a", so the record, which has no prompt either, was left out'],
  [{ q: 'x', a: 'y' }, '"m", so the record joins the series "default"'],
])('records such as %j are counted', async (lacking, outcome) => {
  const whole = { q: 'x', a: 'y', m: 'k' };
  const { warnings } = await read(asLines([whole, whole, lacking, lacking]), {
    ...QA,
    modelField: 'm',
  });
  expect(warnings).toContainEqual({
    line: 3,
    message: `At line 3, there is nothing at ${outcome}. There are 2 such rows.`,
  });
});

test.each([
  [
    LANGFUSE_PAGE,
    { ...LANGFUSE, answerField: 'outptu' },
    'answerField',
    /^No record has "outptu"\. The fields are "id", .*"output"/,
  ],
  [
    LANGFUSE_PAGE,
    { valueField: 'usage.total' },
    'valueField',
    /The fields are "usage", "usage.input", "usage.output"/,
  ],
  [
    LANGFUSE_PAGE,
    { ...LANGFUSE, jsonPath: 'rows' },
    'jsonPath',
    /^There are no records at "rows"\. The fields are "data", "meta"/,
  ],
  [
    'q,a\nx,y',
    { ...QA, timeField: 'when' },
    'timeField',
    /^No record has "when"\. The fields are "q" and "a"\.$/,
  ],
  ['q,a\nx,y', { promptField: 'q' }, 'answerField', /^Point at the answer as well/],
  ['q,a\nx,y', { ...QA, valueField: 'a' }, 'valueField', /as an answer or as a value, not both/],
  [
    'q,a\nx,1\nx,y',
    { valueField: 'a' },
    'skipBadRows',
    /^At line 3, value is "y"; expected a number/,
  ],
  ['1 2 3', { valueField: 'a' }, 'valueField', /no fields to point at/],
])('refusal %#', async (text, choices, choice, message) => {
  expect(await refusalOf(text, choices)).toMatchObject({
    choice,
    message: expect.stringMatching(message),
  });
});

test('an error field that no record has only warns, since a good day has none', async () => {
  const { warned } = await read('q,a\nx,y\nx,y', { ...QA, errorField: 'error' });
  expect(warned).toBe(
    'No record has "error", so it marks no call as failed. The fields are "q" and "a".',
  );
});

test.each([
  ['$', [1, 2], '[{"n":1},{"n":2}]'],
  ['calls', [1, 2], '[{"calls":[{"n":1}]},{"calls":[{"n":2}]}]'],
  ['[1].calls', [2], '[{"calls":[{"n":1}]},{"calls":[{"n":2}]}]'],
  ['runs[*].calls', [1, 2], '{"runs":[{"calls":[{"n":1}]},{"calls":[{"n":2}]}]}'],
  ['runs[-1].calls', [2], '{"runs":[{"calls":[{"n":1}]},{"calls":[{"n":2}]}]}'],
  ['byId.*', [1, 2], '{"byId":{"x":{"n":1},"y":{"n":2}}}'],
  [undefined, [1, 2], '{"other":[{"m":1},{"m":2},{"m":3}],"deep":{"calls":[{"n":1},{"n":2}]}}'],
])('the records at %s give %j', async (jsonPath, values, text) => {
  const { rows } = await read(text, { jsonPath, valueField: 'n' });
  expect(rows.map(({ value }) => value)).toEqual(values);
});

test('the survey of a large document reads only its start', async () => {
  const bytes = Buffer.from(JSON.stringify({ data: Array(5000).fill(OBSERVATIONS).flat() }));
  let taken = 0;
  async function* slices() {
    for (; taken < bytes.length; taken += 2 ** 16) yield bytes.subarray(taken, taken + 2 ** 16);
  }
  const found = await surveyRecords({ size: bytes.length, slices }, {});
  expect(found).toMatchObject({ list: 'data', suggested: LANGFUSE });
  expect(taken).toBeLessThan(bytes.length / 3);
});

test.each([
  ['records beside stray numbers', JSON.stringify({ version: 2, calls: HOME_MADE }), true],
  ['a table of text', 'sent,got\nWhere is it?,Here\nWhere is it?,There', true],
  [
    'a log of which only numbers are read',
    asLines(HOME_MADE.map((call) => ({ ...call, ms: 9 }))),
    true,
  ],
  ['numbers inside objects', asLines([1, 2].map((id) => ({ id, stats: { latency: 3 } }))), true],
  ['episodes with a note', 'ci_out,reply\n900,Fine by me', false],
  ['a metric with a note', 'time,latency,note\n2026-03-01,5,slow', false],
  ['a bad episode', 'ci_out,prompt,answer\noops,x,y', false],
  ['broken JSON', '{"prompt":"a","answer":"b}\n{"prompt":"a","answer":"b"}', false],
  ['a stray quote', 'prompt,answer,ms\na,"b,1\na,b,2\na,b,3\na,"b",4', false],
  ['a bad time among answers', 'time,prompt,answer\n2026-03-01,a,b\nsoon,a,b', false],
  ['prose', 'Dear reader', false],
  ['endless nesting', `{"a":${'['.repeat(100_000)}`, false],
])('pointing is offered for %s: %#', async (_, text, isOffered) => {
  const { refusal, reading } = await outcomeOf(text);
  expect((refusal ? [refusal] : reading.warnings).some(({ pointing }) => pointing)).toBe(isOffered);
});
