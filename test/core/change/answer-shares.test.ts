import { expect, it } from 'vitest';
import { sharesOverTime } from '../../../src/core/change';
import { BLUE_SKY } from '../../support/runs';
import { QUESTION } from '../../support/simulated-models';

const runsOf = (lists, prompt = QUESTION) =>
  lists.map((answers, index) => ({ episode: index + 1, prompt, answers }));
const labelsOf = ({ answers }) => answers.map(({ label }) => label);
const five = (make) => Array.from({ length: 5 }, (_, index) => make(index));

it('counts answers that say the same together', () => {
  const shares = sharesOverTime(
    runsOf([
      ['Paris', 'The capital is Paris.', 'Paris', 'Paris'],
      ['Paris', 'Lyon', 'It is Lyon.', 'Lyon'],
    ]),
  );
  expect(labelsOf(shares)).toEqual(['Paris', 'Lyon']);
  expect(shares.columns.map(({ counts }) => counts)).toEqual([
    [4, 0],
    [1, 3],
  ]);
});

it('keeps an answer that took over lately in sight, and pools the rare ones', () => {
  const earlier = Array.from({ length: 100 }, (_, run) => five((at) => `${(run + at) % 7}`));
  const shares = sharesOverTime(
    runsOf([...earlier, five(() => '42'), five(() => '42')], 'Pick a number.'),
  );
  expect(labelsOf(shares)).toEqual(expect.arrayContaining(['42', 'Other answers']));
  expect(shares.columns.length).toBeLessThanOrEqual(60);
  expect(shares.columns.flatMap(({ counts }) => counts).reduce((sum, count) => sum + count)).toBe(
    510,
  );
});

it('pools runs of one answer', () => {
  const { columns } = sharesOverTime(runsOf(Array(8).fill(['Paris'])));
  expect(columns).toEqual([
    { from: 1, to: 4, counts: [4] },
    { from: 5, to: 8, counts: [4] },
  ]);
});

it('charts the field that varies rather than an id, and numbers in ranges', () => {
  const ticket = (run) => (at) =>
    JSON.stringify({
      id: `T-${run}-${at}`,
      team: 'billing',
      urgency: run < 10 ? 'low' : 'high',
      score: run * 5 + at,
    });
  const runs = runsOf(
    Array.from({ length: 20 }, (_, run) => five(ticket(run))),
    'As JSON.',
  );
  expect(labelsOf(sharesOverTime(runs))).toEqual(['low', 'high']);
  expect(labelsOf(sharesOverTime(runs, undefined, 'score'))).toEqual([
    '0 to under 50',
    '50 to under 100',
  ]);
});

it('does not show prose in other words as other answers', () => {
  const { answers } = sharesOverTime(runsOf([BLUE_SKY, BLUE_SKY], 'Why is the sky blue?'));
  expect(answers.map(({ kind }) => kind)).toEqual(['answer', 'uncompared']);
});

it('shows runs without an answer as such', () => {
  const shares = sharesOverTime(runsOf([five(() => 'Paris'), [], five(() => 'Paris')]));
  expect(labelsOf(shares)).toEqual(['Paris', 'No answer']);
  expect(shares.columns[1].counts).toEqual([0, 5]);
});
