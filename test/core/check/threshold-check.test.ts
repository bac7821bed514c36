import { expect, test } from 'vitest';
import { fromRows } from '../../../src/core/episodes/columns';
import { seededRandom } from '../../../src/core/random';
import {
  DEFAULT_CHECK,
  fieldsLacked,
  listAlerts,
  summariseCheck,
} from '../../../src/core/check/threshold-check';
import { writeCheckReport } from '../../../src/core/check/threshold-report';
import { vectors } from '../../support/vectors';

test.each(vectors('threshold-check'))(
  'gives the report of vector %#',
  ({ episodes, options, expected }) => {
    const report = [...writeCheckReport(fromRows(episodes), { ...DEFAULT_CHECK, ...options })];
    expect(report.join('')).toBe(JSON.stringify(expected));
  },
);

test('skipping alerts gives the rest of the same list', () => {
  const random = seededRandom(1);
  const episodes = fromRows(
    Array.from({ length: 10_000 }, () => ({
      ci_out: Math.floor(random() * 65536),
      fault: random() < 0.1,
    })),
  );
  const all = [...listAlerts(episodes, DEFAULT_CHECK)];
  expect(all).toHaveLength(summariseCheck(episodes, DEFAULT_CHECK).total_alerts);
  for (const skip of [1, 2600, 5000, all.length - 1, all.length]) {
    expect([...listAlerts(episodes, DEFAULT_CHECK, skip)]).toEqual(all.slice(skip));
  }
});

test('counts the episodes that lack a field which is checked', () => {
  const episodes = fromRows([{ ci_out: 0, al_out: 0, fault: false }, { ci_out: 5 }]);
  expect(fieldsLacked(episodes, { ...DEFAULT_CHECK, ghost_alert: false })).toEqual([
    { field: 'ci_ema_out', count: 2 },
    { field: 'al_out', count: 1 },
    { field: 'fault', count: 1 },
  ]);
});
