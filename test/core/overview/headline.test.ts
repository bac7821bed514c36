import fc from 'fast-check';
import { expect, test } from 'vitest';
import { headlineOf } from '../../../src/core/overview/headline';
import {
  healthOf,
  HEALTHS,
  MONITOR_STATES,
  monitorStateOf,
} from '../../../src/core/overview/health';

const NOTHING = {
  findings: [],
  monitors: [],
  verdicts: [],
  prompts: [],
  imported: [],
  watched: 0,
  missed: 0,
  hasBlindSpots: false,
};
const monitors = (...states) => states.map((state) => ({ subject: 'm', state }));

test.each([
  [{ ci: 0 }, 'steady'],
  [{ ci: 30_000 }, 'unsteady'],
  [{ ci: 0, correct: 0.95 }, 'wrong'],
  [{ ci: 0, suspect: true }, 'suspect'],
  [{ ci: 0, changed: true }, 'changed'],
  [{ ci: 0, unassessed: 1 }, 'unassessed'],
  [{ ci: 0, unassessed: 0.4 }, 'unassessed'],
  [{}, 'unassessed'],
  [{ fault: true, changed: true }, 'failing'],
])('a last result of %j is %s', (last, health) => {
  expect(healthOf(last)).toBe(health);
});

test.each([
  [{}, 'steady'],
  [{ found: ['steady', 'learning'] }, 'learning'],
  [{ found: ['learning', 'wrong'] }, 'wrong'],
  [{ found: [] }, 'unassessed'],
  [{ ageMs: undefined }, 'waiting'],
  // A run that is under way after a day without a tab is not late, but its last result is old.
  [{ ageMs: 86_400_000 }, 'overdue'],
  [{ isLate: true }, 'overdue'],
  [{ isPaused: true }, 'paused'],
  [{ isStopped: true }, 'stopped'],
])('a monitor with %j is %s', (facts, state) => {
  const usual = { everyMs: 60_000, ageMs: 1000, found: ['steady'] };
  expect(monitorStateOf({ ...usual, ...facts })).toBe(state);
});

test.each([
  [{}, 'neutral', 'No model is being checked'],
  [{ watched: 2 }, 'neutral', 'No rule is firing on 2 watched series'],
  [
    { prompts: ['steady', 'unassessed'] },
    'neutral',
    'The answers to 1 of 2 prompts were not assessed',
  ],
  [
    { prompts: ['steady', 'wrong', 'unsteady'] },
    'warn',
    '2 of 3 prompts last got wrong or unsteady answers',
  ],
  [{ monitors: monitors('paused') }, 'neutral', 'Not known: 1 monitor is paused'],
  [
    { monitors: monitors('steady', 'learning', 'learning') },
    'neutral',
    '1 monitor is steady, but 2 monitors are still learning',
  ],
  [
    { monitors: monitors('steady', 'stopped', 'wrong') },
    'critical',
    '2 of 3 monitors need attention',
  ],
  [
    { monitors: monitors('steady'), prompts: ['wrong'] },
    'neutral',
    'The monitored answers are holding steady, but 1 other result needs a look',
  ],
  [
    { findings: [{ subject: 'm' }, { subject: 'n', rule: 'Slow' }] },
    'warn',
    'The answers of m have changed, and 1 more thing needs attention',
  ],
  [
    { findings: [{ subject: 'n', rule: 'Slow', isCritical: true }] },
    'critical',
    '“Slow” is firing on n',
  ],
  [
    {
      verdicts: [{ suite: 'S', decision: 'worse', columns: { before: 'Q8', after: 'Q4' } }],
      prompts: ['wrong'],
    },
    'warn',
    'Q4 is worse than Q8 on “S”',
  ],
  [
    { monitors: monitors('steady'), verdicts: [{ suite: 'S', decision: 'changed' }] },
    'neutral',
    'The monitored answers are holding steady, but 1 other result needs a look',
  ],
  [
    {
      monitors: monitors('steady'),
      verdicts: [{ suite: 'S', decision: 'changed', isMonitored: true }],
    },
    'neutral',
    'The last run of “S” differs from the one before, but it is too soon to call a change',
  ],
  [{ monitors: monitors('mixed') }, 'warn', 'Some requests to m may be going to another model'],
])('the headline of %j', (facts, tone, text) => {
  expect(headlineOf({ ...NOTHING, ...facts })).toEqual({ tone, text });
});

test('the headline is green only if monitors run, all are steady and a change would be heard', () => {
  const mostlySteady = (all) =>
    fc.array(fc.oneof(fc.constant('steady'), fc.constantFrom(...all)), { maxLength: 2 });
  fc.assert(
    fc.property(
      mostlySteady(MONITOR_STATES),
      mostlySteady(HEALTHS),
      fc.boolean(),
      (states, prompts, hasBlindSpots) => {
        const { tone } = headlineOf({
          ...NOTHING,
          monitors: monitors(...states),
          prompts,
          hasBlindSpots,
        });
        const isWell =
          states.length > 0 &&
          states.every((state) => state === 'steady') &&
          prompts.every((health) => health === 'steady' || health === 'unassessed');
        expect(tone === 'ok').toBe(isWell && !hasBlindSpots);
      },
    ),
  );
});
