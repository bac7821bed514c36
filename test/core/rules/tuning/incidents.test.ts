import { expect, test } from 'vitest';
import { fromRows } from '../../../../src/core/episodes/columns';
import { incidentRows, readPeriods } from '../../../../src/core/rules/tuning/read-incidents';
import { scoreFirings } from '../../../../src/core/rules/tuning/score';

const episodes = fromRows(
  Array.from({ length: 100 }, (_, index) => ({ time: (index + 1) * 1000 })),
);
const firingsOf = (pairs) => ({
  length: pairs.length,
  firingFrom: Int32Array.from(pairs, ([from]) => from),
  resolvedAt: Int32Array.from(pairs, ([, resolved]) => resolved),
});

test.each([
  ['at its start', [[50, 51]], 1, 0, 0],
  ['at its end', [[59, 70]], 1, 0, 9],
  ['after it', [[60, 70]], 0, 1, undefined],
  ['its own length early', [[40, 51]], 1, 0, -10],
  ['earlier than that', [[39, 0]], 0, 1, undefined],
  ['early and still open', [[45, 0]], 1, 0, -5],
  ['early, resolving as it begins', [[45, 50]], 0, 1, undefined],
  [
    'twice inside it',
    [
      [52, 53],
      [55, 56],
    ],
    1,
    0,
    2,
  ],
])('a firing %s', (_, pairs, caught, wrong, delay) => {
  for (const incident of [
    { id: 'a', axis: 'episode', from: 50, to: 59 },
    { id: 'a', axis: 'time', from: 49_999, to: 59_998 + 1 },
  ]) {
    const score = scoreFirings(firingsOf(pairs), episodes, [incident]);
    // By time the incident begins just before episode 50, so a firing that resolves there caught it.
    if (incident.axis === 'time' && pairs[0][1] === 50) expect(score.caught).toBe(1);
    else expect([score.caught, score.false, score.delay?.episodes]).toEqual([caught, wrong, delay]);
  }
});

test('one firing may catch two incidents, and one outside the series does not count', () => {
  const incidents = [
    [10, 20],
    [15, 30],
    [70, 75],
    [200, 210],
  ].map(([from, to]) => ({ id: `${from}`, axis: 'episode', from, to }));
  expect(
    scoreFirings(
      firingsOf([
        [16, 18],
        [40, 41],
      ]),
      episodes,
      incidents,
    ),
  ).toMatchObject({
    caught: 2,
    missed: 1,
    false: 1,
    score: 4 / 6,
    delay: { episodes: 3.5, ms: 3500 },
  });
});

const read = (text) => readPeriods(incidentRows(text));
const MARCH = { axis: 'time', from: Date.UTC(2026, 2, 13, 10), to: Date.UTC(2026, 2, 13, 12) };
const NUMBERED = { axis: 'episode', from: 5, to: 9 };

test.each([
  ['start,end\n2026-03-13 10:00,2026-03-13 12:00', MARCH],
  ['\uFEFFNote;End time;Start time\r\nx;13.03.2026 12:00;13.03.2026 10:00\r\n', MARCH],
  [`${MARCH.from / 1000}\t${MARCH.to}`, MARCH],
  ['[["2026-03-13 10:00:00.000000", "2026-03-13T13:00:00+01:00"]]', MARCH],
  ['5,9', NUMBERED],
  ['{"incidents": [{"from": 5, "to": "9"}]}', NUMBERED],
  ['{"startsAt": 5, "endsAt": 9}', NUMBERED],
])('reads %j', (text, period) => expect(read(text)).toEqual([period]));

test.each([
  ['', /no incident/],
  ['timestamp,value\n2026-03-01,4', /line 1, no columns are headed start and end/],
  ['start,end\n1,2\n\n3,soon', /line 4, the end is "soon"/],
  ['start,end\n1', /line 2, the end is missing/],
  ['start,end\n9,5', /line 2, the end comes before/],
  ['start,end\n0,5', /line 2, the start is 0/],
  ['start,end\n5,2026-03-01', /line 2, .* both be times/],
  [
    'start,end\n01/02/2026,03/02/2026',
    /line 2, "01\/02\/2026" may have the day or the month first/,
  ],
  ['[{"start": 1, "end": 2}, {"start": 3}]', /item 2/],
  ['{"start": 1, "end": 2}\n{"start": 3}', /line 2/],
  ['[\n{"start": 1 "end": 2}\n]', /Line 2/],
])('refuses %j', (text, message) => expect(() => read(text)).toThrow(message));
