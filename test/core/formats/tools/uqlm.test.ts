import { expect, test } from 'vitest';
import { lines, readLog, refusalOf } from './logs';

const prompts = ['Peru?', 'Chad?'];
const responses = ['Lima', "N'Djamena"];
const sampled_responses = [
  ['Lima', 'Cusco'],
  ["N'Djamena", "N'Djamena"],
];
const rows = prompts.map((prompt, at) => ({
  prompt,
  response: responses[at],
  sampled_responses: sampled_responses[at],
  exact_match: 1,
}));
const HEADER = ',prompt,response,sampled_responses,exact_match';
const SCORES = [
  { responses: ['Lima', 'Lima', 'Cusco'], ci_out: 43690 },
  { responses: ["N'Djamena", "N'Djamena", "N'Djamena"], ci_out: 0 },
];

test.each([
  ['to_dict()', lines({ data: { prompts, responses, sampled_responses }, metadata: {} })],
  ['records', JSON.stringify(rows)],
  ['lines', lines(...rows)],
  [
    'columns',
    lines({
      prompt: { ...prompts },
      response: { ...responses },
      sampled_responses: { ...sampled_responses },
    }),
  ],
  ['split', lines({ columns: Object.keys(rows[0]), data: rows.map(Object.values) })],
  [
    'CSV',
    `${HEADER}\n0,Peru?,Lima,"['Lima', 'Cusco']",0.5\n1,Chad?,N'Djamena,"[""N'Djamena"", ""N'Djamena""]",1`,
  ],
])('joins the response and its samples in %s', async (_, text) => {
  const { format, episodes } = await readLog(text);
  expect(format).toMatch(/: UQLM$/);
  expect(episodes).toMatchObject(SCORES.map((each, at) => ({ ...each, prompt: prompts[at] })));
});

test('reads the to_dict() of versions that leave the prompts out', async () => {
  const text = lines({ data: { responses, sampled_responses }, metadata: {} });
  expect((await readLog(text)).episodes).toMatchObject(SCORES);
});

test('does not take the responses to several prompts for repeats of one', async () => {
  const { episodes } = await readLog(lines({ data: { prompts, responses }, metadata: {} }));
  expect(episodes).toMatchObject(responses.map((text) => ({ responses: [text] })));
});

test('counts its placeholder as a failed call, and not as a steady answer', async () => {
  const text = 'Unable to get response';
  const { episodes } = await readLog(`${HEADER}\n0,Peru?,${text},"['${text}', '${text}']",1`);
  expect(episodes).toMatchObject([{ failed: 1, fault: true }]);
});

test('refuses a list that was cut short', async () => {
  expect(await refusalOf(`${HEADER}\n0,Peru?,Lima,"['Lima', 'Cu",1`)).toMatch(
    /^At line 2, sampled_responses is .*expected a list/,
  );
});

test.each([
  "Model,Prompt,Response,Sampled Responses\nm,Q?,A,['A']\nn,Q?,B,['B']",
  ...[
    [
      { model: 'm', prompt: 'Q?', response: 'A', sampled_responses: ['A'] },
      { model: 'n', prompt: 'Q?', response: 'B', sampled_responses: ['B'] },
    ],
    {
      model: ['m', 'n'],
      prompt: ['Q?', 'Q?'],
      response: ['A', 'B'],
      sampled_responses: [['A'], ['B']],
    },
  ].map((value) => JSON.stringify(value)),
])('keeps apart the models that were joined in %s', async (text) => {
  expect((await readLog(text)).episodes).toMatchObject([
    { model: 'm', responses: ['A', 'A'] },
    { model: 'n', responses: ['B', 'B'] },
  ]);
});
