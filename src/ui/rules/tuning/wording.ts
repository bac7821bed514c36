import type { EpisodeNoun } from '../../../core/episodes/words';
import type { Rule } from '../../../core/rules/rule';
import type { Counts, Delay } from '../../../core/rules/tuning/score';
import type { Suggestion } from '../../../core/rules/tuning/suggest/suggest';
import type { Aim } from '../../../core/rules/tuning/suggest/trade-offs';
import { formatCount, formatPercent, plural } from '../../../core/text';
import { formatDuration } from '../../kit/format';
import { formatSpan } from '../field-wording';

export function formatDelay({ episodes, ms }: Delay, noun: EpisodeNoun): string {
  const amount = ms ?? Number(episodes.toFixed(1));
  if (amount === 0) return 'at once';
  const size = Math.abs(amount);
  const length = ms === undefined ? plural(size, noun) : formatDuration(size);
  return `${length} ${amount < 0 ? 'early' : 'after the start'}`;
}

export function formatCounts({ caught, missed, false: wrong }: Counts): string {
  return `${formatCount(caught)} caught, ${formatCount(missed)} missed, ${formatCount(wrong)} false`;
}

export function formatShareFiring(share: number, noun: EpisodeNoun): string {
  return `open at ${share > 0 && share < 0.001 ? 'under 0.1%' : formatPercent(share)} of ${noun}s`;
}

const AIM_TITLES: Record<Aim, string> = {
  recommended: 'Recommended',
  bestFit: 'Best fitted score',
  plain: 'Best plain threshold',
  oneMetric: 'Best on one metric',
  mostCaught: 'Catches more',
  fewestFalse: 'Fewer false firings',
  earliest: 'Fires sooner',
  leastOpen: 'Open for less time',
  spikes: 'Every spike',
  grouped: 'One firing for a burst',
  lasting: 'Only what lasts',
  opposite: 'The other direction',
  unusual: 'Unusual for its time',
};

/** A rule that scores less has over twice as many misses and false firings as catches. */
const CONVINCING_SCORE = 0.5;

export function isConvincing({ score, check, fragile }: Suggestion): boolean {
  return !fragile && Math.min(score.score, check?.later.score ?? 1) >= CONVINCING_SCORE;
}

/** A rule that is in doubt is not called recommended, though nothing better was found. */
export function titleOf(suggestion: Suggestion): string {
  const { aim } = suggestion;
  return aim === 'recommended' && !isConvincing(suggestion) ? 'Best found' : AIM_TITLES[aim];
}

/** What a suggestion sets besides its condition. */
export function formatTiming(changes: Partial<Rule>, noun: EpisodeNoun): string {
  const { for: wait, keepFiringFor: keep, clearWhen } = changes;
  return [
    wait === undefined ? 'at once' : `after ${formatSpan(wait, noun)}`,
    keep !== undefined && `keeps firing for ${formatSpan(keep, noun)}`,
    clearWhen !== undefined && `clears when ${clearWhen}`,
  ]
    .filter(Boolean)
    .join(', ');
}
