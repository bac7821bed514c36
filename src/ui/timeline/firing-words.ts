import type { Peak } from '../../core/alerts/peak';
import type { EpisodeNoun } from '../../core/episodes/words';
import { capitalised, formatCount, plural } from '../../core/text';
import { formatDuration, formatNumber } from '../kit/format';
import { formatLabelledTime } from '../kit/time';

interface FiringSpan {
  from: number;
  to?: number;
  fromTime?: number;
  toTime?: number;
}

export function startOf(
  { from, fromTime = NaN }: FiringSpan,
  noun: EpisodeNoun,
  format = formatLabelledTime,
): string {
  return Number.isNaN(fromTime) ? `${capitalised(noun)} ${formatCount(from)}` : format(fromTime);
}

export function describeLength(
  { from, to, fromTime = NaN, toTime = NaN }: FiringSpan,
  noun: EpisodeNoun,
): string {
  if (to === undefined) return 'Still open';
  const episodes = plural(to - from, noun);
  return toTime > fromTime ? `${formatDuration(toTime - fromTime)}, ${episodes}` : episodes;
}

/** Both in the rule's own unit: a share of a percentage would read as a third value. */
export function peakWords({ value, threshold, direction, isScore, isOffScale }: Peak): string {
  if (isOffScale) return 'Jumped from a flat history';
  const show = (number: number): string =>
    isScore ? `${Number((number * 100).toFixed(1))}%` : formatNumber(number);
  return `${direction === 'above' ? 'Rose' : 'Fell'} to ${show(value)} (threshold ${show(threshold)})`;
}
