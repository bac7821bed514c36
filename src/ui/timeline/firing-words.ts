import { formatCount, plural } from '../../core/text';
import { formatDuration, formatTime } from '../kit/format';

interface Stretch {
  from: number;
  to?: number;
  fromTime?: number;
  toTime?: number;
}

export function startOf({ from, fromTime = NaN }: Stretch): string {
  return Number.isNaN(fromTime) ? `Episode ${formatCount(from)}` : formatTime(fromTime);
}

export function lengthOf({ from, to, fromTime = NaN, toTime = NaN }: Stretch): string {
  if (to === undefined) return 'Still open';
  const episodes = plural(to - from, 'episode');
  return toTime > fromTime ? `${formatDuration(toTime - fromTime)}, ${episodes}` : episodes;
}
