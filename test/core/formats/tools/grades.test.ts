import { expect, test } from 'vitest';
import { lines, readLog } from './logs';

const promptfoo = (success, response = { output: 'Lima' }) => ({
  provider: 'alpha',
  prompt: { raw: 'Peru?' },
  response,
  success,
});
const inspect = (...scores) =>
  lines({
    version: 2,
    eval: { task: 'capitals', model: 'alpha' },
    samples: scores.map((score, epoch) => ({
      id: 1,
      epoch,
      input: 'Peru?',
      output: { completion: 'Lima' },
      scores: Object.fromEntries(Object.entries(score).map(([name, value]) => [name, { value }])),
    })),
  });
const lmEval = (exact_match, doc_id) => ({
  doc_id,
  arguments: [[`Question ${doc_id}`, {}]],
  resps: [['Lima', 'Lima']],
  target: 'Lima',
  exact_match,
});
const csv = (...statuses) =>
  ['land,[alpha] {{land}}?,Status,Score', ...statuses.map((one) => `Peru,Lima,${one},0`)].join(
    '\n',
  );

test.each([
  ['promptfoo', lines(...[true, false, false].map((one) => promptfoo(one))), '2 of 3'],
  ['a failed call', lines(promptfoo(true), promptfoo(false, { error: 'Timeout' })), undefined],
  ['all passed', lines(promptfoo(true), promptfoo(true)), undefined],
  ["promptfoo's CSV", csv('PASS', 'FAIL', 'ERROR'), '1 of 2'],
  ['its older CSV', 'land,[alpha] {{land}}?\nPeru,[PASS] Lima\nPeru,[FAIL] Cusco', '1 of 2'],
  ['Inspect', inspect({ rubric: 'C' }, { rubric: 'I' }, { rubric: 'P' }, { f1: 0 }), '2 of 4'],
  ['a score of which 0 may be the best', inspect({ toxicity: 0 }, { toxicity: 0 }), undefined],
  ['lm-evaluation-harness', lines(...[1, 0, 0].map(lmEval)), '2 of 3'],
])("counts the results that failed the tool's own checks: %s", async (_, text, count) => {
  const { warned } = await readLog(text);
  expect(/(\d+ of \d+) graded results? failed/.exec(warned)?.[1]).toBe(count);
});
