import { expect, test } from 'vitest';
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

test.each(['One, two, three', '[Task] Name a colour', '{city} lies in?', '"Quoted" words'])(
  'takes the line %s as it stands',
  (line) =>
    expect(readPromptList(`${line}\n\nNext`)).toEqual([{ prompt: line }, { prompt: 'Next' }]),
);

test.each([
  ['prompt,expected\n"a\nb",1\n,2', /^Line 4 has no prompt/],
  ['prompt,expected\nOne, two,3', /^Line 2 has more cells/],
  ['prompt\n"open', /line 2, a quote is still open/],
  ['{"prompt":"a"}\n{"prompt":', /^Line 2, .* not valid JSON/],
  ['{"prompt":"a"}\n\n{"text":"b"}', /^Line 3 has no prompt/],
  ['[\n{"prompt":"a"}\n{"prompt":"b"}]', /not valid at line 3/],
  ['["a", 3]', /^Item 2 has no prompt/],
  ['[{"prompt":"a","expected":["b","c"]}]', /^Item 1 has a list/],
  [' \n', /no prompt/],
])('refuses %j', (text, message) => expect(() => readPromptList(text)).toThrow(message));
