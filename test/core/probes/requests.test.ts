import { describe, expect, test } from 'vitest';
import { pairRows } from '../../../src/core/comparison/pairing';
import { seriesIdOf, seriesName } from '../../../src/core/probes/identity';
import { fillFromPrompt } from '../../../src/core/probes/input/pasted-request';
import { withPrompt } from '../../../src/core/probes/request';
import { readTypedPart } from '../../../src/core/probes/input/request-parts';
import { DEFAULT_SETTINGS, settingsProblems } from '../../../src/core/probes/settings';
import { settingsOfPrompt, suiteProblem, suiteSeriesId } from '../../../src/core/probes/suite';
import { readExpected, typedExpectedProblem } from '../../../src/core/probes/input/typed-expected';
import { BODY, chat, tool } from '../../support/requests';
import { runOf } from '../../support/runs';

const { endpoint } = runOf({});
const SHARED = { ...DEFAULT_SETTINGS, prompt: undefined };
const ABSENT = { messages: undefined, tools: undefined, toolChoice: undefined };
const idOf = (settings) => seriesIdOf({ endpoint, settings: { ...DEFAULT_SETTINGS, ...settings } });
const fill = (pasted, before = DEFAULT_SETTINGS) =>
  fillFromPrompt({
    settings: { ...before, prompt: typeof pasted === 'string' ? pasted : JSON.stringify(pasted) },
  });

describe('identity', () => {
  test.each([
    [{ prompt: 'Capital?' }, '4c92cfed6dbf63ca'],
    [{ prompt: 'Capital?\n', expected: 'Paris', system: 'Be brief.', seed: 1 }, 'fe154744cbe7bc98'],
    [{ prompt: 'Capital?', expected: '{"a": 1}' }, '0c07be68a3220cd4'],
  ])('%j keeps its released id', (settings, id) => {
    expect(idOf(settings)).toBe(id);
    expect(idOf({ ...settings, ...ABSENT, fields: { id: 'ignore' } })).toBe(id);
  });

  test('a suite keeps its released id', () => {
    const prompts = [
      { prompt: 'Capital?', expected: 'Paris' },
      { prompt: 'Peru?', ...ABSENT },
    ];
    const settings = { ...SHARED, ...ABSENT, fields: { id: 'ignore' } };
    expect(suiteSeriesId({ id: 's', prompts, settings }, endpoint)).toBe('suite-0341dec9cf151309');
  });

  test('a pasted single message joins the series of the same prompt typed', () => {
    const { settings } = fill([{ role: 'user', content: 'Capital?' }]).value.filled;
    expect(idOf(settings)).toBe(idOf({ prompt: 'Capital?' }));
  });

  test('conversations that end alike differ in series, name and pairing', () => {
    const all = [chat('Refund me'), chat('Cancel it'), [...chat('Refund me'), ...chat('More')]].map(
      (messages) => ({ ...DEFAULT_SETTINGS, prompt: 'Yes, please', messages }),
    );
    expect(new Set(all.map(idOf)).size).toBe(3);
    expect(new Set(all.map(seriesName)).size).toBe(3);
    expect(seriesName(all[1])).toMatch(/^Yes, please \(after “Cancel it” #\w{4}\)$/);
    const rows = all.map((settings) => ({ ...settings, samples: [] }));
    expect(pairRows(rows, rows.toReversed()).pairs).toEqual(rows.map((row) => [row, row]));
  });
});

describe('a pasted request', () => {
  test('fills every setting that it has, and lists the rest', () => {
    const { filled, taken, left } = fill(BODY).value;
    expect(filled.settings).toEqual({
      ...DEFAULT_SETTINGS,
      prompt: 'Yes, please',
      system: 'You are a support agent.',
      messages: BODY.messages.slice(1),
      tools: BODY.tools,
      toolChoice: 'auto',
      responseFormat: BODY.response_format,
      temperature: 0.2,
      maxTokens: 200,
      seed: 7,
    });
    expect(taken).toEqual(expect.arrayContaining(['3 messages', '2 tools', 'token cap 200']));
    expect(left).toEqual(['model', 'stream', 'top_p']);
  });

  test('a list keeps the tools and rules, and a body without tools clears both', () => {
    const before = { ...fill(BODY).value.filled.settings, fields: { id: 'ignore' } };
    const list = fill(chat('Hi'), before).value;
    expect(list.filled.settings).toMatchObject({ tools: BODY.tools, fields: before.fields });
    expect(list.cleared).toEqual(['the system prompt']);
    expect(fill(BODY, before).value.filled.settings.fields).toEqual(before.fields);
    expect(fill({ messages: chat('Hi') }, before).value.cleared).toEqual(
      expect.arrayContaining(['the tools', 'the seed', 'the field rules']),
    );
  });

  test('reads Python and the shapes of Anthropic', () => {
    const { settings } = fill(
      `{'system': [{'type': 'text', 'text': 'Be brief.'}], 'stream': True, 'tool_choice': {'type': 'any'},
        'tools': [{'name': 'f', 'input_schema': {}}], 'messages': [{'role': 'user', 'content': 'Hi'},]}`,
    ).value.filled;
    expect(settings).toMatchObject({ system: 'Be brief.', prompt: 'Hi', toolChoice: 'required' });
    expect(settings.tools).toEqual([{ type: 'function', function: { name: 'f', parameters: {} } }]);
  });

  test('keeps a bad part for mending, and leaves out a bad number', () => {
    const { filled, left } = fill({ ...BODY, temperature: 9, tools: [{ x: 1 }] }).value;
    expect(JSON.parse(filled.unread.tools)).toEqual([{ x: 1 }]);
    expect([filled.settings.temperature, left[0]]).toEqual([0.7, 'temperature 9 (out of range)']);
  });

  test('in a suite, the system prompt stays a message and the numbers stay the suite’s', () => {
    const { filled, left } = fill(BODY, {}).value;
    expect(filled.settings.messages).toEqual(BODY.messages);
    expect(left).toContain('temperature');
  });

  test.each([
    '{"role": "admin"}',
    '[{"name": "Al", "role": "cook"}]',
    '{"role": "admin"} is what?',
  ])('%s is no request', (text) => expect(fill(text)).toBeUndefined());

  test('editing the prompt changes its message alone, and keeps an image', () => {
    const image = { type: 'image_url', image_url: { url: 'data:,' } };
    const result = { role: 'tool', content: '' };
    const messages = [{ role: 'user', content: [{ type: 'text', text: 'a' }, image] }, result];
    const edited = withPrompt({ ...DEFAULT_SETTINGS, messages }, '');
    expect(edited.messages).toEqual([
      { role: 'user', content: [{ type: 'text', text: '' }, image] },
      result,
    ]);
    expect(settingsProblems(edited)).toEqual({});
  });
});

test.each([
  ['tools', '[{"type": "function"', /not valid. Line 1, column 21/],
  ['tools', '["f"]', /^Tool 1 is "f"/],
  ['tools', '[{"type": "function", "function": {}}]', /^Tool 1 has no name/],
  ['tools', '[{"type": "web_search"}]', /type "web_search"/],
  ['tools', '[{"name": "f"}, {"name": "f"}]', /Two tools are called "f"/],
  ['tools', '[{"name": "f", "parameters": "x"}]', /"parameters" of "f"/],
  ['toolChoice', '"always"', /is "always"/],
  ['responseFormat', '{"type": "object"}', /bare JSON schema/],
  ['responseFormat', '{"type": "json_schema"}', /no "schema"/],
  ['responseFormat', '"json"', /needs a "type"/],
  ['messages', '{"role": "user"}', /must be a list/],
  ['messages', '[{"content": "a"}]', /^Message 1 has no "role"/],
  ['messages', '[{"role": "bot", "content": "a"}]', /the role "bot"/],
  ['messages', '[{"role": "user", "content": 3}]', /needs text/],
  ['messages', '[{"role": "assistant", "tool_calls": [{}]}]', /"tool_calls"/],
  ['fields', '{"id": -1}', /rule for "id" is -1/],
  ['fields', '["id"]', /must be an object/],
])('refuses the %s %s', (name, text, cause) =>
  expect(readTypedPart(name, text).error).toMatch(cause),
);

test.each([
  [{ toolChoice: 'required' }, { toolChoice: expect.stringMatching(/needs tools/) }],
  [{ tools: [tool('a')], toolChoice: tool('b') }, { toolChoice: expect.stringMatching(/"b"/) }],
  [{ messages: chat(' ') }, { messages: expect.stringMatching(/^Message 1 is empty/) }],
  [{ messages: chat('a', '') }, { prompt: 'Enter a prompt.' }],
])('finds what does not fit together %#', (settings, problems) =>
  expect(settingsProblems({ ...DEFAULT_SETTINGS, prompt: 'a', ...settings })).toEqual(problems),
);

test.each([
  ['Paris ', 'Paris '],
  ['', undefined],
  ['["4", 4.5]', ['4', '4.5']],
  ['{"name": "f"}', { name: 'f' }],
  ['[1, 2]', '[1, 2]'],
  ['{city}', '{city}'],
])('reads the expected answer %j', (text, expected) => {
  expect(readExpected(text)).toEqual(expected);
  expect(typedExpectedProblem(text)).toBeUndefined();
});

test.each(['{"a": 1', "['a']", '{a: 1}', '["a", " "]'])('refuses the expected answer %s', (text) =>
  expect(typedExpectedProblem(text)).toMatch(/not valid JSON: \w|empty text/),
);

test('a prompt’s own settings replace the suite’s, and its rules add to them', () => {
  const shared = { ...SHARED, system: 'S', tools: [tool('a')], fields: { a: 1, b: 1 } };
  expect(settingsOfPrompt(shared, { prompt: 'p', ...ABSENT })).toEqual({ ...shared, prompt: 'p' });
  const own = { prompt: 'p', messages: BODY.messages, tools: [tool('b')], fields: { b: 2 } };
  expect(settingsOfPrompt(shared, own)).toMatchObject({
    ...own,
    system: '',
    fields: { a: 1, b: 2 },
  });
});

test('a suite takes conversations that end alike, but no repeat', () => {
  const problemOf = (...openings) =>
    suiteProblem({
      name: 'S',
      settings: SHARED,
      prompts: openings.map((opening) => ({ prompt: 'Yes, please', messages: chat(opening) })),
    });
  expect(problemOf('a', 'b')).toBeUndefined();
  expect(problemOf('a', 'b', 'a')).toMatch(/^Prompt 3 repeats prompt 1/);
  expect(problemOf('a', '')).toMatch(/^Prompt 2: Message 1 is empty/);
});
