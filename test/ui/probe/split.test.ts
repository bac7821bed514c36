import { expect, test } from 'vitest';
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
])('splits %j', (text, answers) => {
  expect(splitAnswers(text, guessSeparator(text))).toEqual(answers);
});
