import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readPromptList, writePromptList } from '../../../src/core/probes/input/prompt-list';
import { settingsOfColumn, settingsOfPrompt } from '../../../src/core/probes/suite';
import { presetOf, readSuiteFile, writeSuiteFile } from '../../../src/core/suite-file';

const fixture = (ending) => readFileSync(`test/fixtures/formats/suite-v1.${ending}`, 'utf8');
const MODEL = { baseUrl: 'http://127.0.0.1:5555/v1', model: 'm' };
const TOOL = { type: 'function', function: { name: 'weather' } };
const json = (file) => JSON.stringify({ prompts: ['Hi?'], ...file }, null, 1);
const withModel = (model) => json({ models: [{ ...MODEL, ...model }] });

function refusalOf(text) {
  try {
    readSuiteFile(text);
  } catch (error) {
    return error.message;
  }
  return 'accepted';
}

test('reads version 1', () => {
  expect(readSuiteFile(fixture('json'))).toEqual({
    name: 'Tickets',
    models: [
      {
        ...{ name: 'q8', baseUrl: 'http://127.0.0.1:8080/v1', model: 'smol', keyEnv: 'MY_KEY' },
        ...{ preset: 'llamacpp', extraBody: {}, settings: {} },
      },
      {
        ...{ name: 'cold', baseUrl: 'https://example.com/v1', model: 'big', preset: 'vllm' },
        ...{ extraBody: { top_p: 0.9 }, settings: { temperature: 0, system: 'Be brief.' } },
      },
    ],
    settings: { samples: 5, temperature: 0.7, maxTokens: 300, system: '', method: 'answer' },
    prompts: [
      { prompt: 'Name a colour.' },
      { prompt: 'Capital of Peru?', expected: 'Lima', rewordings: ['Which city governs Peru?'] },
      {
        prompt: 'I was charged twice.',
        messages: [
          { role: 'system', content: 'Classify.' },
          { role: 'user', content: 'I was charged twice.' },
        ],
        expected: { category: 'billing' },
        responseFormat: { type: 'json_object' },
        fields: { reason: 'ignore' },
      },
      { prompt: 'Weather in Oslo?', tools: [TOOL], toolChoice: 'required' },
    ],
  });
});

test.each(['json', 'yaml'] as const)(
  '%s reads alike from Windows, and once written again',
  (syntax) => {
    const file = readSuiteFile(fixture('json'));
    expect(readSuiteFile(`\uFEFF${fixture(syntax).replaceAll('\n', '\r\n')}`)).toEqual(file);
    expect(readSuiteFile(writeSuiteFile(file, syntax))).toEqual(file);
  },
);

test('any text survives being written and read', () => {
  const traps = fc.constantFrom(
    'no',
    '1.10',
    '007',
    'a #b',
    '~',
    'null',
    '<<',
    '*a',
    'a: b',
    '\n x',
    ' ',
    '\r\n',
  );
  const text = fc
    .array(fc.oneof(traps, fc.string({ unit: 'binary' })), { minLength: 1, maxLength: 3 })
    .map((parts) => parts.join(''))
    .filter((each) => each.trim() !== '');
  fc.assert(
    fc.property(text, text, fc.constantFrom('json', 'yaml'), (prompt, key, syntax) => {
      const file = readSuiteFile(json({ prompts: [{ prompt, expected: { [key]: prompt } }] }));
      expect(readSuiteFile(writeSuiteFile(file, syntax))).toEqual(file);
    }),
    { numRuns: 500 },
  );
});

test('a list of prompts keeps the same fields, rewordings included', () => {
  const file = readSuiteFile(fixture('json'));
  expect(readPromptList(writePromptList(file))).toEqual(file.prompts);
  expect(readPromptList('prompt,rewordings\nHi?,"[""Hey?"",""Yo?""]"\nBye?,Ciao?')).toEqual([
    { prompt: 'Hi?', rewordings: ['Hey?', 'Yo?'] },
    { prompt: 'Bye?', rewordings: ['Ciao?'] },
  ]);
  expect(() => readPromptList(fixture('yaml'))).toThrow('This is a suite file');
});

test('everything but the prompts is optional, and models get distinct names', () => {
  expect(readSuiteFile('prompts: [Hi?]', 'night')).toMatchObject({
    name: 'night',
    models: [],
    settings: { samples: 5, maxTokens: 1024 },
  });
  const { models } = readSuiteFile(json({ models: [MODEL, MODEL, { ...MODEL, name: 'm' }] }));
  expect(models.map(({ name }) => name)).toEqual(['m (2)', 'm (3)', 'm']);
});

test("an empty list of tools, or system prompt, takes the suite's away", () => {
  const written = json({
    settings: { tools: [TOOL], tool_choice: 'required', system: 'Be brief.' },
    models: [{ ...MODEL, settings: { tools: [], system: '' } }],
    prompts: ['Hi?', { prompt: 'Bye?', tools: [] }],
  });
  const { settings, models, prompts } = readSuiteFile(
    writeSuiteFile(readSuiteFile(written), 'yaml'),
  );
  const ofModel = settingsOfPrompt(settingsOfColumn(settings, models[0]), prompts[0]);
  expect([ofModel.tools, ofModel.toolChoice, ofModel.system]).toEqual([undefined, undefined, '']);
  expect(prompts.map((prompt) => settingsOfPrompt(settings, prompt).tools)).toEqual([
    [TOOL],
    undefined,
  ]);
});

test.each([
  ['https://api.openai.com/v1', 'openai'],
  ['https://api.deepseek.com/v1', 'deepseek'],
  ['https://mine.openai.azure.com/openai/v1', 'azure'],
  ['http://127.0.0.1:11434/v1', 'ollama'],
  ['https://api.openai.com.example.com/v1', 'custom'],
  ['http://localhost:5555/v1', 'custom'],
])('%s is a server of the kind %s', (baseUrl, preset) => expect(presetOf(baseUrl)).toBe(preset));

describe('YAML', () => {
  test.each([
    ['no', 'no'],
    ['True', 'True'],
    ['1.10', '1.10'],
    ['007', '007'],
    ['0x1F', '0x1F'],
    ['12:30', '12:30'],
    ['2026-03-01', '2026-03-01'],
    ['[yes, 1.50]', ['yes', '1.50']],
    ['{zip: 007, n: 1.50, ok: true}', { zip: '007', n: 1.5, ok: true }],
    ['{id: 12345678901234567891}', { id: '12345678901234567891' }],
    ['Lima # the capital', 'Lima'],
  ])('expected: %s keeps its meaning', (written, expected) => {
    for (const head of ['', '%YAML 1.1\n---\n']) {
      const text = `${head}prompts:\n- prompt: 1984\n  expected: ${written}`;
      expect(readSuiteFile(text).prompts).toEqual([{ prompt: '1984', expected }]);
    }
  });

  test('anchors and merges are followed', () => {
    const text = `models:\n- &a {baseUrl: "${MODEL.baseUrl}", model: 3.10}\n- {model: b, <<: *a}\nprompts: [Hi?]`;
    expect(readSuiteFile(text).models).toMatchObject([
      { ...MODEL, model: '3.10' },
      { ...MODEL, model: 'b' },
    ]);
  });
});

const bomb = Array.from({ length: 12 }, (_, level) => {
  const item = level > 0 ? `*a${level - 1}` : 'x';
  return `a${level}: &a${level} [${Array(9).fill(item).join(',')}]`;
}).join('\n');

test.each(
  [
    ['', /is empty/],
    ['{"prompts": ["a",]}', /Line 1, column 17: Remove this last comma/],
    ['{"name": "a",\n"name": "b"}', /Line 2.*"name" is given twice/],
    ['name: a\nname: b', /^Line 2, name: This is given twice/],
    ['["Hi?"]', /not a suite file/],
    ['{"time":"2026-01-01","responses":["a"]}\n{"responses":["b"]}', /holds answers/],
    [json({ format: 'waver-rules' }), /rules file/],
    [json({ format: 'other' }), /^Line 5, format: This is not a suite file/],
    [json({ version: 2, novelty: 1 }), /^Line 5, version: .*version 2, from a newer Waver/],
    [json({ version: '1' }), /must be the number 1/],
    ['name: a', /^Line 1, prompts: This is missing/],
    ['prompts: []', /Add at least one prompt/],
    ['promts: [a]', /^Line 1, promts: .*Did you mean "prompts"/],
    ['prompts:\n- a\n- prompt: b\n  expcted: c', /^Line 4, prompts\[1\].expcted: .*"expected"/],
    [json({ settings: { max_tokens: 5 } }), /^Line 6, settings.max_tokens: .*"maxTokens"/],
    [json({ settings: { samples: 1 } }), /^Line 6, settings.samples: .*from 2 to 50/],
    [json({ settings: { temperature: '1' } }), /Expected a number, but found text/],
    [json({ settings: { method: 'vibes' } }), /settings.method: Use one of answer, /],
    [json({ settings: { method: 'judge' } }), /settings.method: .*Add "scorer"/],
    [json({ settings: { tools: ['weather'] } }), /settings.tools: Tool 1 is/],
    [withModel({ temperature: 0 }), /models\[0\].temperature: This belongs under "settings"/],
    [withModel({ settings: { samples: 99 } }), /models\[0\].settings.samples: /],
    [withModel({ baseUrl: undefined }), /^Line 6, models\[0\].baseUrl: This is missing/],
    [withModel({ baseUrl: 'ftp://example.com' }), /^Line 7, .*must start with http/],
    [withModel({ baseUrl: '${URL}/v1' }), /Variables are not filled in/],
    [withModel({ keyEnv: '$MY_KEY' }), /keyEnv: .*without "\$"/],
    [
      json({ models: [1, 2].map(() => ({ ...MODEL, name: 'a' })) }),
      /models\[1\].name: .*models\[0\]/,
    ],
    ['prompts:\n- a\n- b\n- a', /^Line 4, prompts\[2\]: Prompt 3 repeats prompt 1/],
    ['prompts:\n- expected: a', /^Line 2, prompts\[0\]: Prompt 1 has no prompt/],
    [
      'prompts:\n- {prompt: a, fields: [id]}',
      /prompts\[0\].fields: The field rules must be an object/,
    ],
    ['prompts:\n- {prompt: a, rewordings: [{b: c}]}', /list of texts/],
    ['prompts:\n- Close ticket #12 now', /^Line 2, prompts\[0\]: YAML drops what follows "#"/],
    ['prompts:\n- prompt: Red?\n  expected: #ff0000', /^Line 3, prompts\[0\].expected: YAML drops/],
    ['prompts:\n- Translate to French: cat', /Put quotes around text that holds ": "/],
    ['prompts:\n- prompt: Translate: cat', /not valid. Line 2: .*Put quotes/],
    ['prompts:\n- !important thing', /Line 2: Put quotes/],
    ['prompts:\n- *bold*', /alias has no anchor/],
    ['prompts: [a]\n---\nprompts: [b]', /Line 2: A second document/],
    ['prompts:\n- messages: [{role: user, content: Hi, you}]', /^Line 2, .*a comma ends/],
    ['prompts:\n- {prompt: a, rewordings: [Well, why?]}', /rewordings: .*a comma ends/],
    ['prompts: &a [*a]', /holds itself/],
    [bomb, /aliases written out/],
    [`a: ${'['.repeat(20_000)}`, /not valid/],
    [json({ prompts: Array.from({ length: 1001 }, (_, at) => `${at}?`) }), /at most 1,000/],
    [' '.repeat(20e6 + 1), /at most 20 MB/],
    ['- a\n'.repeat(1e6 + 1), /YAML can be at most 4 MB/],
  ].map(([text, cause]) => [cause, text]),
)('refuses with %s', (cause, text) => {
  expect(refusalOf(text)).toMatch(cause);
});

test.each(['sk-proj-Zq81mWx04LtVb7Hc2RnYe5Ks', 'f3a9c1d27b8e4f60a5d3c9e17b2f8a04'])(
  'the key %s is never repeated, wherever it was pasted',
  (key) => {
    const texts = [
      ...['apiKey', 'key', 'api_key', 'token', 'keyEnv', 'preset', 'settings', 'baseUrl'].map(
        (name) => withModel({ [name]: key }),
      ),
      withModel({ headers: { Authorization: `Bearer ${key}` } }),
      withModel({ baseUrl: `https://example.com/v1?key=${key}` }),
      withModel({ baseUrl: `https://me:${key}@example.com/v1` }),
      withModel({ extraBody: { api_key: key } }),
      withModel({ [key]: '' }),
      json({ models: [key] }),
      `{"keyEnv": ${key}}`,
      `{"keyEnv" "${key}"}`,
      `keyEnv: "a" ${key}`,
      `keyEnv: *${key}`,
      `keyEnv: |${key}`,
    ];
    for (const message of texts.map(refusalOf)) {
      expect(message).toMatch(/Line \d/);
      expect(message).not.toContain(key.slice(8, 16));
    }
  },
);

test("a provider's key is refused as a model's name, and a long name is not", () => {
  expect(refusalOf(withModel({ model: 'sk-proj-Zq81mWx04LtVb7Hc2RnYe5Ks' }))).toMatch(
    /must not hold a key/,
  );
  for (const model of ['hf-internal-testing/tiny-random-gpt2', 'xai-grok-4-fast-reasoning-0709'])
    expect(refusalOf(withModel({ model, keyEnv: 'AZURE_OPENAI_EU2_API_KEY' }))).toBe('accepted');
});

test('the examples in the manual are suite files', () => {
  const manual = readFileSync('docs/reference/suites.md', 'utf8');
  const examples = [...manual.matchAll(/```(?:json|yaml)\n(.*?)```/gs)];
  expect(examples.map(([, text]) => readSuiteFile(text).prompts.length)).toEqual([3, 1]);
});
