import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { LONGEST_ANSWER, sampleWarnings } from '../../../src/core/probes/sample';
import { CallCollector, fragmentsIn } from '../../../src/io/models/sampling/call-collector';
import { sampleMany } from '../../../src/io/models/sampling/sample-many';
import { endless } from '../../support/model-server';
import { KEY, REQUEST, sampleOf, serve } from './harness';

const tool = (name: string) => ({ type: 'function', function: { name, parameters: {} } });
const TOOLS = [tool('find'), tool('refund')];
const NAMED = { type: 'function', function: { name: 'refund' } };
const SCHEMA = { type: 'json_schema', json_schema: { name: 'a', schema: { type: 'object' } } };
const CALL = { toolCalls: [{ name: 'refund', arguments: { id: 7 } }] };
const CHAT = [
  { role: 'user', content: [{ type: 'text', text: 'Where is order 7?' }] },
  { role: 'assistant', content: null, tool_calls: [{ id: 'c', function: { name: 'find' } }] },
  { role: 'tool', tool_call_id: 'c', content: 'Lost' },
];
const refusal = (message: string, rest = {}, status = 400) => ({
  status,
  body: { error: { message, ...rest } },
});

describe('the request', () => {
  test('holds the conversation, tools, choice and format as they were given', async () => {
    const extraBody = { tools: [tool('old')] };
    const { sample, requests } = await serve({ reply: () => CALL }, { extraBody });
    const { used } = await sample({
      messages: CHAT,
      tools: TOOLS,
      toolChoice: NAMED,
      responseFormat: SCHEMA,
    });
    const { messages, tools, tool_choice, response_format } = requests[0].body;
    expect([messages, tools, tool_choice, response_format]).toEqual([CHAT, TOOLS, NAMED, SCHEMA]);
    expect(used.changes).toEqual([]);
    expect(requests).toHaveLength(1);
  });

  const system = (content: string, role = 'system') => ({ role, content });
  test.each([
    [CHAT, [system('Be brief.'), ...CHAT], 0],
    [[system('Be brief.'), ...CHAT], [system('Be brief.'), ...CHAT], 0],
    [[system('Own'), ...CHAT], [system('Own'), ...CHAT], 1],
    [[system('Own', 'developer'), ...CHAT], [system('Own', 'developer'), ...CHAT], 1],
  ])('has one system message %#', async (messages, sent, warnings) => {
    const { sample, requests } = await serve({ reply: () => 'Sorry' });
    const { used } = await sample({ messages, system: 'Be brief.', tools: [] });
    expect(requests[0].body.messages).toEqual(sent);
    expect(requests[0].body).not.toHaveProperty('tools');
    expect(used.changes).toHaveLength(warnings);
  });
});

describe('calls', () => {
  const part = (name, data, rest = {}) => ({ function: { name, arguments: data }, ...rest });
  const at = (index, id?) => ({ index, id });
  const [A, B, _] = ['{"id":1}', '{"id":2}', undefined];
  const TWO = [`find ${A}`, `refund ${B}`];
  const TWICE = [`find ${A}`, `find ${B}`];

  test.each([
    [
      'interleaved by index',
      [
        part('find', '', at(0, 'a')),
        part('refund', '{"id"', at(1, 'b')),
        part(_, A, at(0)),
        part(_, ':2}', at(1)),
      ],
      TWO,
    ],
    ['whole, without index', [part('find', A, { id: 'a' }), part('find', B, { id: 'b' })], TWICE],
    ['whole, with empty ids', [part('find', A, { id: '' }), part('find', B, { id: '' })], TWICE],
    [
      'split, without index',
      [part('find', '{"id"'), part(_, ':1}'), part('refund', ''), part(_, B)],
      TWO,
    ],
    [
      'interleaved by id',
      [part('find', '', { id: 'a' }), part('refund', B, { id: 'b' }), part(_, A, { id: 'a' })],
      TWO,
    ],
    [
      'beside a signature',
      [part('find', A), { extra_content: { google: { thought_signature: 'x' } } }],
      [`find ${A}`],
    ],
    ['all at index 0', [part('find', A, at(0)), part('find', B, at(0))], TWICE],
    [
      'made twice alike',
      [part('find', A, at(0)), part('find', A, at(0))],
      [`find ${A}`, `find ${A}`],
    ],
    ['under one id', [part('find', A, at(0, 'a')), part('find', B, at(0, 'a'))], TWICE],
    [
      'with objects and the id "null"',
      [part('find', { id: 1 }, at(0, 'null')), part('find', { id: 1 }, at(0, 'null'))],
      [`find ${A}`, `find ${A}`],
    ],
    [
      'with a split name',
      [part('re', '', at(0, 'a')), part('fund', '', at(0)), part(_, B, at(0))],
      [`refund ${B}`],
    ],
    [
      'without arguments',
      [part('find', _, at(0)), part('refund', null, at(0))],
      ['find ', 'refund '],
    ],
    [
      'with the name in every fragment',
      [part('find', '{"a":"\\"}', at(0)), part('find', '{"}', at(0))],
      ['find {"a":"\\"}{"}'],
    ],
    [
      'with a new id in every fragment',
      [part('find', '{"id"', at(0, 'a')), part('', ':1}', at(0, 'b'))],
      [`find ${A}`],
    ],
    [
      'repeated at the end',
      [part('find', A, at(0, 'a')), part('find', A, at(0, 'a'))],
      [`find ${A}`],
    ],
    [
      'with invalid arguments',
      [part('find', '{"id":', at(0)), part('refund', B, at(0))],
      ['find {"id":', `refund ${B}`],
    ],
  ])('are read from a stream: %s', async (_name, fragments, expected) => {
    const chunks = fragments.map((fragment) => ({ content: null, tool_calls: [fragment] }));
    const { sample } = await serve({ reply: () => ({ chunks }) });
    const { status, toolCalls } = await sample({ tools: TOOLS });
    expect(status).toBe('usable');
    expect(toolCalls.map((call) => `${call.name} ${call.arguments}`)).toEqual(expected);
  });

  test.each([
    [
      { content: null, tool_calls: [part('find', '', at(0)), part('find', { id: 2 }, at(0))] },
      ['', B],
    ],
    [{ content: 'One moment.', tool_calls: [part('find', '{"id"')] }, ['{"id"']],
    [{ tool_calls: [], function_call: { name: 'find', arguments: A } }, [A]],
    [{ tool_calls: [{ type: 'custom', custom: { name: 'find', input: 'seven' } }] }, ['seven']],
  ])('are read from the whole reply %j', async (message, expected) => {
    expect(await sampleOf({ status: 200, body: { choices: [{ message }] } })).toMatchObject({
      status: 'usable',
      text: message.content ?? '',
      toolCalls: expected.map((data) => ({ name: 'find', arguments: data })),
    });
  });

  test('survive any split of their arguments, with or without index and id', () => {
    const call = fc.record({
      name: fc.constantFrom('find', 'refund'),
      arguments: fc.dictionary(fc.string(), fc.jsonValue()).map((data) => JSON.stringify(data)),
    });
    const style = fc.constantFrom('numbered', 'zero', 'none');
    fc.assert(
      fc.property(
        fc.array(call),
        style,
        fc.boolean(),
        fc.integer({ min: 1, max: 9 }),
        (calls, numbering, hasIds, size) => {
          const collector = new CallCollector([]);
          calls.forEach(({ name, arguments: data }, place) => {
            const index = { numbered: place, zero: 0, none: undefined }[numbering];
            const parts = [part(name, '', at(index, hasIds ? `c${place}` : 'null'))];
            for (let from = 0; from < data.length; from += size)
              parts.push(part(_, data.slice(from, from + size), at(index)));
            for (const fragment of fragmentsIn({ tool_calls: parts }))
              collector.add(fragment, true);
          });
          expect(collector.calls).toEqual(calls);
        },
      ),
    );
  });

  test('are absent from a reply without any', async () => {
    expect(await sampleOf({ chunks: [{ content: 'Hi', tool_calls: [] }] })).not.toHaveProperty(
      'toolCalls',
    );
  });

  test('are shown as they arrive, beside reasoning', async () => {
    const { connection } = await serve({
      reply: () => ({ chunks: ['<think>Hm</think>'], ...CALL }),
    });
    const seen = [];
    const [last] = await sampleMany(connection, REQUEST, 1, {
      onUpdate: (_index, { toolCalls }) => seen.push(toolCalls?.[0].arguments),
    });
    expect(seen).toEqual([undefined, '', '{"id"', '{"id":7}', '{"id":7}']);
    expect(last).toMatchObject({ status: 'usable', text: '', reasoning: 'Hm' });
  });

  test('that break off are not asked for again', async () => {
    const chunks = [
      { tool_calls: [part('find', '{')] },
      Buffer.from('data: {"error":{"code":503}}\n\n'),
    ];
    const { sample, requests } = await serve({ reply: () => ({ chunks }) });
    expect(await sample()).toMatchObject({ status: 'failed', toolCalls: [{ name: 'find' }] });
    expect(requests).toHaveLength(1);
  });

  test.each([
    ['arguments', [part(_, 'x'.repeat(300_000), at(0))]],
    ['calls', Array(5000).fill(part('f', '{}'))],
  ])('endless %s count toward the limit', async (_name, tool_calls) => {
    const first = [{ tool_calls: [part('find', '', at(0))] }];
    const { runaway, status, toolCalls } = await sampleOf({
      chunks: endless({ tool_calls }, { first }),
    });
    expect([runaway, status]).toEqual([true, 'failed']);
    expect(toolCalls.map((call) => call.arguments).join('').length).toBeLessThan(LONGEST_ANSWER);
  });

  test('do not keep a key that they repeat, and nor does text', async () => {
    const reply = () => ({
      chunks: [`It is ${KEY} at My App`],
      toolCalls: [{ name: 'find', arguments: { KEY } }],
    });
    const { sample } = await serve({ reply }, {}, { headers: { 'x-title': 'My App' } });
    expect(await sample()).toMatchObject({
      text: 'It is [hidden] at My App',
      toolCalls: [{ arguments: '{"KEY":"[hidden]"}' }],
    });
  });

  test('that differ are not taken for identical answers under a seed', async () => {
    const { sample } = await serve({
      reply: (_request, index) => ({ toolCalls: [{ name: index ? 'find' : 'refund' }] }),
    });
    const samples = [
      await sample({ seed: 1 }),
      await sample({ seed: 1 }),
      await sample({ seed: 1 }),
    ];
    expect(sampleWarnings(samples.slice(0, 2))).toEqual([]);
    expect(sampleWarnings(samples)).toMatchObject([{ kind: 'seed' }]);
  });
});

describe('a server that refuses', () => {
  const EFFORT = refusal(
    "Function tools with reasoning_effort are not supported for gpt-5.6 in /v1/chat/completions. To use function tools, use /v1/responses or set reasoning_effort to 'none'.",
    { param: 'reasoning_effort' },
  );

  test.each([
    'response_format` does not support streaming',
    'Streaming is not supported with structured outputs',
  ])('a streamed schema is asked without streaming: %s', async (message) => {
    const { sample, requests } = await serve({
      reply: ({ body }) => (body.stream && body.response_format ? refusal(message) : '{}'),
    });
    expect(await sample({ responseFormat: SCHEMA })).toMatchObject({
      status: 'usable',
      used: { changes: [expect.stringMatching(/refused stream/)] },
    });
    await sample();
    expect(requests.map(({ body }) => [body.stream, body.response_format])).toEqual([
      [true, SCHEMA],
      [undefined, SCHEMA],
      [true, undefined],
    ]);
  });

  test('tools with its default reasoning is asked without reasoning', async () => {
    const { sample, requests } = await serve({
      reply: ({ body }) => (body.tools && body.reasoning_effort !== 'none' ? EFFORT : CALL),
    });
    const { status, used } = await sample({ tools: TOOLS });
    expect([status, used.changes]).toEqual([
      'usable',
      [expect.stringMatching(/without reasoning/)],
    ]);
    await sample();
    expect(requests.map(({ body }) => body.reasoning_effort)).toEqual([
      undefined,
      'none',
      undefined,
    ]);
  });

  test.each([
    [{ reasoning_effort: 'high' }, 1],
    [{}, 2],
  ])('tools with reasoning ends in advice, given %j', async (extraBody, count) => {
    const { sample, requests } = await serve({ reply: () => EFFORT }, { extraBody });
    expect((await sample({ tools: TOOLS })).error).toMatch(
      /^This model.*Set "reasoning_effort" to "none"/,
    );
    expect(requests).toHaveLength(count);
  });

  test.each([
    ['llamacpp', 1],
    ['lmstudio', 2],
  ])('a named tool is offered only that one, at %s', async (preset, count) => {
    const wordsOnly = refusal(
      "Invalid tool_choice type: 'object'. Supported string values: none, auto, required",
    );
    const { sample, requests } = await serve(
      { reply: ({ body }) => (typeof body.tool_choice === 'string' ? CALL : wordsOnly) },
      { preset },
    );
    const { used } = await sample({ tools: TOOLS, toolChoice: NAMED });
    expect(requests).toHaveLength(count);
    expect(requests.at(-1).body).toMatchObject({ tools: [TOOLS[1]], tool_choice: 'required' });
    expect(used.changes).toEqual([expect.stringMatching(/only refund was offered/)]);
  });

  test.each([
    [refusal('library/gemma:2b does not support tools'), /model that supports tools/],
    [refusal('No endpoints found that support tool use.', {}, 404), /model that supports tools/],
    [refusal('tools param requires --jinja flag', {}, 500), /started without.*--jinja/],
    [
      refusal(
        '"auto" tool choice requires --enable-auto-tool-choice and --tool-call-parser to be set',
      ),
      /started without/,
    ],
    [refusal('Failed to parse tools: Missing tool type', {}, 500), /refused the tools/],
    [refusal('JSON schema conversion failed: Unrecognized schema'), /refused the response format/],
    [refusal('error parsing tool call: raw={', {}, 500), /does not fit its schema/],
    [refusal('The model `llama-tool-use` does not exist', {}, 404), /does not have this model/],
    [refusal('json mode cannot be combined with tool/function calling'), /Remove one/],
    [refusal('This response_format type is unavailable now'), /json_object/],
    [
      refusal("Invalid schema for function 'heat': Missing 'temperature'.", {
        param: 'tools[0].function.parameters',
      }),
      /strict mode/,
    ],
    [refusal("Invalid schema for response_format 'a': 'seed' is not permitted."), /strict mode/],
    [
      refusal("missing properties: 'temperature'", { code: 'tool_use_failed' }),
      /does not fit its schema/,
    ],
    [
      refusal('Failed to generate JSON.', { code: 'json_validate_failed' }),
      /does not fit its schema/,
    ],
    [
      refusal(
        "An assistant message with 'tool_calls' must be followed by tool messages responding to each 'tool_call_id'.",
      ),
      /tool's result/,
    ],
  ])('with %j gets advice, and nothing is dropped', async (reply, advice) => {
    const { sample, requests } = await serve({ reply: () => reply });
    expect(await sample({ tools: TOOLS, responseFormat: SCHEMA, seed: 1 })).toMatchObject({
      status: 'failed',
      error: expect.stringMatching(advice),
      used: { changes: [] },
    });
    expect(requests).toHaveLength(1);
  });
});

test.each([
  ['anthropic', { responseFormat: SCHEMA }, '{}', /Anthropic is known to ignore response_format/],
  ['ollama', { toolChoice: 'required' }, CALL, /Ollama is known to ignore tool_choice/],
  ['ollama', { toolChoice: 'auto' }, CALL, undefined],
  ['custom', { responseFormat: SCHEMA }, 'Sure: {}', /not the JSON/],
  ['custom', { responseFormat: SCHEMA }, '42', /not the JSON/],
  ['custom', { responseFormat: SCHEMA }, { chunks: ['{"a'], finish: 'length' }, undefined],
  ['custom', { responseFormat: { type: 'text' } }, 'Sure', undefined],
  ['custom', { toolChoice: 'required' }, 'Sure', /did not follow tool_choice/],
  ['custom', { toolChoice: 'none' }, CALL, /did not follow tool_choice/],
  [
    'custom',
    { toolChoice: NAMED },
    { toolCalls: [{ name: 'find' }] },
    /did not follow tool_choice/,
  ],
])('warns of a field that %s ignores: %j %j', async (preset, request, reply, warning) => {
  const { sample } = await serve({ reply: () => reply }, { preset });
  const { status, used } = await sample({ tools: TOOLS, ...request });
  expect(status).toBe('usable');
  expect(used.changes).toEqual(warning ? [expect.stringMatching(warning)] : []);
});
