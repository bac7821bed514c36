import { expect, test } from 'vitest';
import { fromRows } from '../../../src/core/episodes/columns';
import { findFix } from '../../../src/core/triage/fix';

const spike = [12, ...Array(7).fill(0)];

test.each([
  ['hovering at the bound', 'cost > 10', [11, 9.5], false, { clearWhen: 'cost < 9' }],
  ['hovering at a lower bound', 'cost < 10', [9, 10.5], false, { clearWhen: 'cost > 11' }],
  ['swinging widely', 'cost > 10', [20, 0], false, { keepFiringFor: 2 }],
  ['with no single bound', 'cost > 10 OR cost < -10', [20, 0], false, { keepFiringFor: 2 }],
  ['lone spikes', 'cost > 10', spike, false, { for: 2 }],
  [
    'lone critical spikes, which must not be hidden',
    'cost > 10',
    spike,
    true,
    { keepFiringFor: 10 },
  ],
])('%s', (_, when, cycle, critical, change) => {
  const episodes = fromRows(
    Array(6)
      .fill(cycle)
      .flat()
      .map((cost) => ({ cost })),
  );
  const fix = findFix({ name: 'Cost', when }, [
    { frame: { episodes, offset: 0 }, from: 1, critical },
  ]);
  expect(fix.change).toEqual(change);
  expect([fix.before.flaps, fix.after.flaps]).toEqual([6, 0]);
});
