import { expect, test } from 'vitest';
import { readPromptList } from '../../../src/core/probes/input/prompt-list';
import { splitRows } from '../../../src/core/probes/input/split-rows';

const offerFor = (text) => splitRows(readPromptList(text));

test.each([
  ['Capital of Peru?,Lima', 'Capital of Peru?', 'Lima'],
  ['Capital of Peru?; Lima', 'Capital of Peru?', 'Lima'],
  ['Capital of Peru,Lima', 'Capital of Peru', 'Lima'],
  ['Well, capital of the US?,Washington, D.C.', 'Well, capital of the US?', 'Washington, D.C.'],
  ['"Red, or blue?","red"', 'Red, or blue?', 'red'],
  ['What is 10 times 100?,1,000', 'What is 10 times 100?', '1,000'],
  ['2+2,4', '2+2', '4'],
])('offers to split %s', (line, prompt, expected) => {
  expect(readPromptList(line)).toEqual([{ prompt: line }]);
  expect(offerFor(line)).toEqual([{ prompt, expected }]);
});

test.each([
  'Hello, how are you?',
  'Name a fruit, please.',
  'Round 12,345',
  'Be brief, and tell me all about the history of Rome',
  'prompt,expected\n"Red, blue",red',
  'One?\nTwo?\nRed, blue',
])('leaves %s whole', (text) => expect(offerFor(text)).toBeUndefined());

test('a line of prose among rows stays whole', () => {
  expect(offerFor('Capital of Peru?,Lima\nHello, how are you?')).toEqual([
    { prompt: 'Capital of Peru?', expected: 'Lima' },
    { prompt: 'Hello, how are you?' },
  ]);
});
