// The cases are model-labelled.
import { expect, test } from 'vitest';
import { scorePairs } from '../../../src/core/agreement/pairs';

const bothWays = (prompt, a, b) =>
  scorePairs('answer', [a, b, a], prompt).normalized.filter((_, pair) => pair !== 1);

test.each([
  [
    'Did the tests pass?',
    'All of the tests passed on the main branch today.',
    'All of the tests failed on the main branch today.',
  ],
  [
    'What now?',
    'I recommend rolling back the deploy at once.',
    'I recommend against rolling back the deploy at once.',
  ],
  ['Derivative of cos x?', 'sin(x)', '-sin(x)'],
  ['Derivative of cos x?', 'The derivative is -sin(x).', 'sin x'],
  ['Blood type of the universal donor?', 'O-', 'O+'],
  ['Simplify it.', 'a+b', 'a-b'],
  ['Write a python add function', 'def f(a,b): return a+b', 'def f(a,b): return a-b'],
  ['Which language should I use?', 'C', 'C++'],
  ['Solve 2x>6', 'x > 3', 'x < 3'],
  ['Solve 2x>6', 'x > 3', 'x >= 3'],
  ['Solve x^2-5x+6=0', 'x = 2 or x = 3', 'x = -2 or x = 3'],
  ['Solve x^2-5x+6=0', 'x = 2 or x = 3', 'x = 3'],
  ['When was Augustus born?', '63 BC', '63 AD'],
  ['When was Augustus born?', '63 BCE', 'AD 63'],
  ['What dose?', 'Take 200 mg twice a day.', 'Take 200 mg once a day.'],
  ['What dose?', '5 ml every 4 hours', '5 ml twice daily'],
  ['When does it open?', '9:30 am', '9:30 pm'],
  ['Latest Python version?', '3.1', '3.10'],
  ['Which state is Charleston the capital of?', 'Virginia', 'West Virginia'],
  ['Where was she born?', 'York', 'She was born in New York.'],
  ['Complexity of merge sort?', 'O(n log n)', 'O(log n)'],
  [
    'SQL for latest users',
    'SELECT * FROM users ORDER BY day DESC LIMIT 10',
    'SELECT * FROM users ORDER BY day ASC LIMIT 10',
  ],
])('%s: %s differs from %s', (prompt, a, b) => {
  expect(bothWays(prompt, a, b)).toEqual([1, 1]);
});

test.each([
  ['Who found relativity?', 'Einstein', 'Albert Einstein'],
  ['Where was she born?', 'new york', 'New York City'],
  ['When does it open?', '3 PM', '15:00'],
  ['When does it open?', '3:30 p.m.', 'At 15:30.'],
  ['Solve x^2-5x+6=0', 'x = 2 or x = 3', 'x = 3 or x = 2'],
  ['Solve 2x>6', 'x > 3', '3 < x'],
  ['Simplify it.', 'a+b', 'b + a'],
  ['Complexity of merge sort?', 'O(n log n)', 'It is O(n log(n)).'],
  ['Latest Python version?', '3.10', 'Python 3.10'],
  ['Which country has the largest economy?', 'US', 'United States'],
  ['Which country has the largest economy?', 'USA', 'The United States'],
  ['What runs the program?', 'The CPU', 'central processing unit'],
])('%s: %s agrees with %s', (prompt, a, b) => {
  expect(bothWays(prompt, a, b)).toEqual([0, 0]);
});

test('sentences that name no city rest on their wording', () => {
  const answers = ['The capital of France is beautiful.', 'The capital of France is a large city.'];
  expect(scorePairs('answer', answers, 'What is the capital of France?').unassessed).toEqual([0]);
});
