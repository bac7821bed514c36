import { expect, test } from 'vitest';
import { lines, readLog, refusalOf } from './logs';

const asking = (arg_0, arg_1 = { until: ['\n'] }) => ({
  arguments: { gen_args_0: { arg_0, arg_1 } },
});
const sample = (more = {}) => ({
  doc_id: 0,
  target: '42',
  ...asking('6 × 7?'),
  resps: [['42', '42', '41']],
  filtered_resps: ['42'],
  filter: 'strict-match',
  exact_match: 1,
  ...more,
});
const older = sample({ arguments: [['6 × 7?', {}]], filter: undefined });

test.each([
  ['repeats', lines(sample(), sample({ filter: 'flexible-extract' }))],
  ["an older version's list, with its unnamed filters", JSON.stringify([older, older], null, 2)],
  [
    'keys in another order',
    lines(sample({ arguments: { gen_args_0: { arg_1: {}, arg_0: '6 × 7?' } } })),
  ],
  [
    "a chat model's messages",
    lines(sample(asking([JSON.stringify([{ role: 'user', content: '6 × 7?' }])]))),
  ],
  [
    'runs that were joined',
    lines(...['42', '42', '41'].map((text) => sample({ resps: [[text]] }))),
  ],
])('counts each answer once in %s', async (_, text) => {
  const { format, episodes } = await readLog(text);
  expect(format).toMatch(/: lm-evaluation-harness$/);
  expect(episodes).toMatchObject([
    { prompt: '6 × 7?', responses: ['42', '42', '41'], ci_out: 43690, correct: 2 / 3 },
  ]);
});

test('keeps apart the documents of two tasks that share an id', async () => {
  const { episodes } = await readLog(lines(sample(), sample({ ...asking('Peru?'), filter: 'x' })));
  expect(episodes).toMatchObject([{ prompt: '6 × 7?' }, { prompt: 'Peru?' }]);
});

test.each([
  [{ target: 'Six sevens are 42.\n#### 42' }, '42'],
  [{ target: "['Lima', 'Ciudad de los Reyes']" }, ['Lima', 'Ciudad de los Reyes']],
  [{ target: '0', exact_match: undefined }, undefined],
])('takes from %j the expected answer %j', async (more, expected) => {
  const { episodes } = await readLog(lines(sample(more)));
  expect(episodes.map((each) => each.expected)).toEqual([expected]);
});

test('counts an empty reply as failed', async () => {
  const { episodes } = await readLog(lines(sample({ resps: [['42', '', '42']] })));
  expect(episodes).toMatchObject([{ failed: 1 / 3, ci_out: 0 }]);
});

test.each([
  ['multiple choice', { ...asking('6 × 7?', ' 42'), resps: [[['-1.5', 'False']]] }],
  ['flattened multiple choice', { arguments: [['6 × 7? 42']], resps: [[-1.5, false]] }],
  ['perplexity', { arguments: [['Some text']], resps: [['-310.2']], word_perplexity: [1, 2] }],
])('refuses the log-likelihoods of %s', async (_, more) => {
  expect(await refusalOf(lines(sample(more), sample(more)))).toMatch(
    /^At line 1, .*holds log-likelihoods/,
  );
});

test('points from the file of totals to the samples', async () => {
  const totals = { results: { gsm8k: { acc: 0.5 } }, configs: {}, 'n-shot': {}, date: 1772359200 };
  expect(await refusalOf(JSON.stringify(totals))).toContain('--log_samples');
});
