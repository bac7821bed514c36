import { expect, test } from 'vitest';
import { pastedSample } from '../../../src/ui/probe/paste/pasted-sample';
import { guessSeparator, splitAnswers } from '../../../src/ui/probe/paste/split';

test.each([
  ['a\r\nb\n\n', ['a', 'b']],
  ['a\nb\n \nc', ['a\nb', 'c']],
  ['a\n\nb\n---\nc', ['a\n\nb', 'c']],
  ['["a\\n\\nb", {"c": 1}]', ['a\n\nb', '{"c":1}']],
  ['{"responses": ["a", "b"]}', ['a', 'b']],
  ['{"a": 1}\n{"a": 2}', ['{"a": 1}', '{"a": 2}']],
  ['null', ['null']],
  [' ', []],
  ['Answer 1: Paris\nAnswer 2: Paris\nAnswer 4:1912', ['Paris', 'Paris', '1912']],
  ['Answer 1:12\nAnswer 2:12', ['12', '12']],
  ['**Response 1:** a\n\nb\n\n---\n\n**Response 2**: c', ['a\n\nb', 'c']],
  ['Here they are:\n\n### Run #1\n1. a\n2. b\n### Run #2\n1. a', ['1. a\n2. b', '1. a']],
  ['Sample 1/2 (temp 0.7) - a\r\nSample 2/2 (temp 0.7) - b', ['a', 'b']],
  ['--- Output 0 ---\na\n--- Output 1 ---\nb', ['a', 'b']],
  ['Model A: a\nModel B: b', ['a', 'b']],
  ['Antwort 1: a\nAntwort 2: b', ['a', 'b']],
  ['A1. a\nA2. b', ['a', 'b']],
  ['1. a\n2) b\n[3] c', ['a', 'b', 'c']],
  ['1. a\n2. b\n\n1. a\n2. c', ['1. a\n2. b', '1. a\n2. c']],
  ['1. a\n---\n2. b', ['a', 'b']],
  ['1.5\n2.5', ['1.5', '2.5']],
  ['1\n2.', ['1', '2.']],
  ['1:30\n2:30', ['1:30', '2:30']],
  ['Answer 1\nAnswer 2', ['Answer 1', 'Answer 2']],
  ['Answer A: x\nAnswer B: x', ['Answer A: x', 'Answer B: x']],
  ['Option 1: x\nOption 2: x', ['Option 1: x', 'Option 2: x']],
  ['Apollo 11: x\nApollo 12: x', ['Apollo 11: x', 'Apollo 12: x']],
  ['<think>\nx\ny\nz\n</think>\na\nb', ['<think>\nx\ny\nz\n</think>\na', 'b']],
  ['[THINK]x\n\ny[/THINK]\n\na\n\nb', ['[THINK]x\ny[/THINK]\na', 'b']],
])('splits %j', (text, answers) => {
  expect(splitAnswers(text, guessSeparator(text))).toEqual(answers);
});

const CALL = { function: { name: 'f', arguments: '{}' } };

test.each([
  ['<think>Lyon?</think>Paris', { status: 'usable', text: 'Paris', reasoning: 'Lyon?' }],
  ['<think>Lyon?', { status: 'empty' }],
  [
    { content: null, tool_calls: [CALL] },
    { status: 'usable', toolCalls: [CALL.function] },
  ],
  [
    { role: 'assistant', content: '[THINK]x[/THINK]Paris' },
    { text: 'Paris', reasoning: 'x' },
  ],
  [{ choices: [{ message: { content: 'Paris' } }] }, { text: 'Paris' }],
  [{ content: 'a', label: 'spam' }, { text: '{"content":"a","label":"spam"}' }],
  [
    { role: 'assistant', content: null, refusal: 'No' },
    { status: 'refused', error: 'No' },
  ],
  [{ tool_calls: [{}] }, { status: 'failed', error: expect.stringMatching(/call 1 has no name/) }],
])('reads the pasted answer %j', (pasted, sample) => {
  const text = typeof pasted === 'string' ? pasted : JSON.stringify(pasted);
  expect(pastedSample(text)).toMatchObject(sample);
});
