import { formatList, plural } from '../../core/text';
import type { Contents } from '../../io/storage/backup-file';

/** Empty if there is nothing to name. */
export function describeContents({ series, episodes, ...others }: Contents): string {
  const counts = [
    [others.runs, 'probe run'],
    [others.suites, 'suite'],
    [others.rules, 'saved rule'],
    [others.monitors, 'monitor'],
    [others.endpoints, 'endpoint'],
    [others.channels, 'channel'],
  ] as const;
  const parts = counts.filter(([count]) => count > 0).map(([count, noun]) => plural(count, noun));
  if (series > 0)
    parts.unshift(`${plural(series, 'series', 'series')} (${plural(episodes, 'episode')})`);
  return parts.length > 0 ? formatList(parts) : '';
}
