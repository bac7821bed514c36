import { boundedValues, peakIn } from '../alerts/peak';
import { valueAt } from '../episodes/columns';
import { TIME } from '../episodes/fields';
import type { Frame, Replay } from '../rules/engine/replay';
import type { CompiledRule } from '../rules/rule';
import { groundsOf } from './factors';
import { isInWindow, type Firing } from './history';

/** The window's firings, with their peaks, from a replay of a whole series. */
export function replayedFirings(
  rule: CompiledRule,
  frame: Frame,
  { firings }: Replay,
  since: number,
): Firing[] {
  const { episodes } = frame;
  const grounds = groundsOf(rule.source);
  const found: Firing[] = [];
  for (let at = firings.length - 1; at >= 0; at--) {
    const from = firings.firingFrom[at]!;
    const to = firings.resolvedAt[at] || undefined;
    const firing = {
      from,
      to,
      grounds,
      fromTime: valueAt(episodes, TIME, from - 1),
      toTime: to && valueAt(episodes, TIME, to - 1),
      criticalFrom: firings.criticalFrom[at] || undefined,
      peak: undefined,
    };
    if (!isInWindow(firing, since)) break;
    found.push(firing);
  }
  found.reverse();
  if (found.length === 0) return found;

  const first = found[0]!.from;
  const bounded = boundedValues(rule, frame, { start: first - 1, end: episodes.length });
  if (!bounded) return found;
  for (const firing of found) {
    const values = bounded.values.subarray(firing.from - first, firing.to && firing.to - first);
    firing.peak = peakIn({ ...bounded, values }, firing.from);
  }
  return found;
}
