import { expect, test } from 'vitest';
import { Refusal } from '../../../src/core/formats/refusal';
import { readPromptList, writePromptList } from '../../../src/core/probes/input/prompt-list';
import { chat, tool } from '../../support/requests';

const TWO = [{ prompt: 'Hi, you?', expected: '7' }, { prompt: 'Bye' }];

test.each([
  ['CSV', 'id,Prompt,Expected\r\n1,"Hi, you?",7\r\n\r\n2,Bye,\r\n'],
  ['CSV with semicolons and a mark', '\uFEFFquestion;answer\nHi, you?;7\nBye'],
  ['cells without a heading', 'Hi, you?\t7\nBye\t\n'],
  ['JSON', '[{"prompt":"Hi, you?","expected":7},"Bye"]'],
  ['JSON under a key', '{"prompts":[{"input":"Hi, you?","ideal":"7"},{"input":"Bye"}]}'],
  ['JSON Lines', '{"prompt":"Hi, you?","expected":"7"}\n\n{"prompt":"Bye","expected":null}\n'],
])('reads %s', (_, text) => expect(readPromptList(text)).toEqual(TWO));

test.each([
  'One, two, three',
  '[Task] Name a colour',
  '{city} lies in?',
  '"Quoted" words',
  'What is \uFFFD?',
  '["a","b"]',
  '["a","b"] has how many items',
  `['a', 'b'] isn't sorted, is it?`,
  '["a"] + ["b"]',
  '["a", ...] goes on how?',
  '["]"] is what?',
  '[] is what in Python?',
  '[[1, 2], [3, 4]] transposed',
  '[1] Name a colour',
  '{"a": 1}',
  '{"a": 1} as YAML',
  '{"input": 3} means what?',
  '{} + []',
  'Question, what is 2+2?',
  'Input|wc -l does what',
  'Question, answer, repeat.',
  'Prompt: say hi',
  '# Prompt',
])('takes the line %s as it stands', (line) =>
  expect(readPromptList(`${line}\n\nNext`)).toEqual([{ prompt: line }, { prompt: 'Next' }]),
);

test.each([
  ['Question\nOne\n"Three, four"', ['One', 'Three, four']],
  ['id, prompt, source of it\n1, foo, x\n2, bar', ['foo', 'bar']],
  ['prompt\nfoo\tbar', ['foo\tbar']],
  ['["a","b"]\n["c","d"]', ['["a","b"]', '["c","d"]']],
  ['prompt\n"a\nb",\nNext', ['a\nb', 'Next']],
  ['prompt, notes from review\n"a, b", fine', ['a, b']],
  ['{"prompt":"a"}\n"b"', ['a', 'b']],
  ['["a","b"]\n', ['a', 'b']],
])('finds the prompts in %j', (text, prompts) =>
  expect(readPromptList(text).map(({ prompt }) => prompt)).toEqual(prompts),
);

test('JSON that lost a character or its end is never taken for plain lines', () => {
  const items = [{ prompt: 'Hi, you?', expected: '7' }, { prompt: 'It is [x].' }];
  const lines = items.map((item) => JSON.stringify(item)).join('\n');
  const texts = [items, { prompts: items }, ['Hi, you?', 'Bye']].flatMap((value) =>
    [0, 2].map((indent) => JSON.stringify(value, null, indent)),
  );
  for (const text of [...texts, lines]) {
    for (let at = text.indexOf('"') + 1; at < text.length; at++) {
      for (const damaged of [text.slice(0, at), text.slice(0, at) + text.slice(at + 1)]) {
        let first = '';
        try {
          first = readPromptList(damaged)[0].prompt;
        } catch (error) {
          expect(error).toBeInstanceOf(Refusal);
        }
        expect(first, damaged).not.toMatch(/^[[{]/);
      }
    }
  }
});

test.each([
  ['["a", "b"', /not valid. Line 1, column 10/],
  ['["a" "b"]', /not valid. Line 1, column 6/],
  ['{"prompt":"a"}\noops', /^Line 2, .* not valid JSON/],
  ['prompt,expected\n"a\nb",1\n,2', /^Line 4 has no prompt/],
  ['prompt,expected\nOne, two,3', /^Line 2 has more cells/],
  ['prompt\n"open', /line 2, a quote is still open/],
  ['{"prompt":"a"}\n{"prompt":', /^Line 2, .* not valid JSON/],
  ['{"prompt":"a"}\n\n{"text":"b"}', /^Line 3 has no prompt/],
  ['[\n{"prompt":"a"}\n{"prompt":"b"}]', /not valid. Line 3, column 1: Expected a comma/],
  ['prompt\nOne, two', /^Line 2 has more cells/],
  ['[["a","b"],["c","d"]]', /^Item 1 is a list/],
  ['["a", 3]', /^Item 2 has no prompt/],
  ['[{"prompt":"a","expected":[["b"]]}]', /^Item 1 has more than texts/],
  ['{"prompt":"a"}\n{"messages":[{"role":"user"}]}', /^Line 2, under "messages": Message 1 needs/],
  ['{"prompt":"a","fields":{"id":"skip"}}', /under "fields": The rule for "id"/],
  ['prompt,tools\na,[{', /^Line 2, under "tools": The JSON is not valid/],
  [' \n', /no prompt/],
])('refuses %j', (text, message) => expect(() => readPromptList(text)).toThrow(message));

const CHAT = { prompt: 'Yes, please', messages: chat('Refund me') };

test.each([
  [
    { messages: CHAT.messages, expected: ['a', 1] },
    { ...CHAT, expected: ['a', '1'] },
  ],
  [
    { input: CHAT.messages, ideal: { name: 'f' } },
    { ...CHAT, expected: { name: 'f' } },
  ],
  [{ messages: CHAT.messages.slice(0, 2), prompt: CHAT.prompt }, CHAT],
  [CHAT.messages, CHAT],
  [{ messages: [{ role: 'user', content: 'a' }], tools: null }, { prompt: 'a' }],
  [{ prompt: 'a', tools: 'a ruler', fields: ['maths'] }, { prompt: 'a' }],
])('reads a conversation or a wider expected answer %#', (row, prompt) => {
  const line = JSON.stringify(row);
  expect(readPromptList(line)).toStrictEqual([prompt]);
  expect(readPromptList(`${line}\n${line}`)).toStrictEqual([prompt, prompt]);
});

test('reads JSON in the cells of a table', () => {
  const cells = [CHAT.messages, ['a', 'b'], { id: 'ignore' }].map(
    (value) => `"${JSON.stringify(value).replaceAll('"', '""')}"`,
  );
  expect(readPromptList(`messages,expected,fields\n${cells.join(',')}`)).toEqual([
    { ...CHAT, expected: ['a', 'b'], fields: { id: 'ignore' } },
  ]);
});

test('an exported list reads back whole, with the suite’s tools on each line', () => {
  const prompts = [
    { ...CHAT, expected: { name: 'f' }, toolChoice: 'required', fields: { score: 0.1 } },
    { prompt: 'Sort them', expected: '["a"]', responseFormat: { type: 'json_object' } },
  ];
  const settings = { tools: [tool('f')] };
  expect(readPromptList(writePromptList({ prompts, settings }))).toEqual(
    prompts.map((prompt) => ({ ...settings, ...prompt })),
  );
});

test.each([
  '{"prompt": "a", "tools": ["calculator"], "messages": 3}',
  'prompt,tool_choice,fields\na,by hand,"[1, 2]"',
])('leaves the notes of %j alone', (text) =>
  expect(readPromptList(text)).toEqual([{ prompt: 'a' }]),
);
