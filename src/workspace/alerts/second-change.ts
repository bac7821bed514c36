import type { RaisedNotice } from '../../core/alerts/notices-of';
import { digest } from '../../core/probes/identity';
import { groundsOf } from '../../core/triage/factors';
import { labelOf } from '../series';
import type { RuleStep } from './step';

/**
 * Answers that change again while a change stands keep `answers_changed` at 1, so the engine has no
 * news. This adds a reminder that tells of it. A suite's own series leaves that to its prompts'.
 */
export function addSecondChange(step: RuleStep, raised: RaisedNotice[]): void {
  const { store, series, record, state, first, timeOf, suiteSeriesId } = step;
  const { change, name } = series;
  const { firingFrom, seen: episode } = state;
  const before = store.get('series', series.id)?.change;
  if (!change || !before || firingFrom === 0 || firingFrom >= first) return;
  if (change.since <= Math.max(before.since, firingFrom) || series.id === suiteSeriesId) return;
  if (groundsOf(record.rule) !== 'change') return;
  // An episode has one notice a firing, so this takes the place of a reminder that fell due.
  if (raised.at(-1)?.episode === episode && raised.at(-1)!.reason === 'reminder') raised.pop();
  if (raised.at(-1)?.episode === episode) return;
  const [rule, place, time] = [record.rule.name, labelOf(store, series), timeOf(episode)];
  raised.push({
    id: digest([rule, name, episode, time, 'reminder']),
    reason: 'reminder',
    rule,
    series: name,
    place,
    change: change.sentence,
    severity: state.criticalFrom ? 'critical' : 'warn',
    episode,
    time,
    message: `The answers have changed again. ${change.sentence} ${rule} still fires on ${place}.`,
    snoozed: false,
    firingFrom,
  });
}
