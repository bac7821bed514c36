import { expect, test } from 'vitest';
import { Refusal } from '../../../src/core/formats/refusal';
import { readPromptList } from '../../../src/core/probes/prompt-list';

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
  ['[{"prompt":"a","expected":["b","c"]}]', /^Item 1 has a list/],
  [' \n', /no prompt/],
])('refuses %j', (text, message) => expect(() => readPromptList(text)).toThrow(message));
