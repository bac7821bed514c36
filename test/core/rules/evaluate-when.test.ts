import { expect, test } from 'vitest';
import { fromRows } from '../../../src/core/episodes/columns';
import { explain } from '../../../src/core/rules/engine/explain';
import { compileRule } from '../../../src/core/rules/rule';
import { replayRule } from '../../support/rule-cases';

const WAITING = 'x > 2 * usual(x, 100)';
const episodesOf = (xs, ys) =>
  fromRows(
    [...ys].map((y, at) => ({ x: xs[at] === '_' ? undefined : 1, y: y === '_' ? undefined : +y })),
  );

test.each([
  ['lone breaches do not add up', `${WAITING} OR y > 0`, '111111', '101010', 'p.p.p.'],
  ['a firing resolves', `y > 0 OR ${WAITING}`, '111111', '011100', '.pFF..'],
  ['among three alternatives', `${WAITING} OR y > 5 OR y > 0`, '1111', '1100', 'pF..'],
  [
    'a gap on the side that waits still holds the state',
    `${WAITING} OR y > 0`,
    '11_1',
    '1100',
    'pFF.',
  ],
  ['so does a gap on the other', `${WAITING} OR y > 0`, '1111', '11_0', 'pFF.'],
  [
    'a window that is not full does not sit out',
    'avg(x, 100) > 2 OR y > 0',
    '1111',
    '1100',
    'pFFF',
  ],
  ['nor does a part of an AND', `(${WAITING} OR y > 0) AND x > 0`, '1111', '1100', 'pFFF'],
])('while one side of an OR waits for history, %s', (_, when, xs, ys, expected) => {
  const { states } = replayRule(compileRule({ name: 'Either', when, for: 2 }), episodesOf(xs, ys));
  expect([...states].map((state) => '.pF'[state]).join('')).toBe(expected);
});

test.each([
  [`${WAITING} OR y > 0`, /^Quiet: .* Part of the OR was not judged. usual\(x, 100\) is unknown/],
  [`${WAITING} OR y > ago(y, 9)`, /^Unknown: /],
])('Why says what was not judged in %s', (when, reason) => {
  const frame = { episodes: episodesOf('11', '00'), offset: 0 };
  expect(explain(compileRule({ name: 'Either', when }), frame, 1).reason).toMatch(reason);
});
