import type { DeliveryState } from '../../../core/alerts/notice';
import { formatCount, plural } from '../../../core/text';
import type { Item } from '../../../core/triage/assess';
import type { Firing } from '../../../core/triage/history';
import { formatDuration, formatTime } from '../../kit/format';
import { peakWords } from '../firing-words';

const TOLD: Record<DeliveryState, string> = {
  sent: 'Delivered',
  unconfirmed: 'Sent, but arrival is unconfirmed',
  pending: 'Nobody told: not sent yet',
  failed: 'Nobody told: delivery failed',
  suppressed: 'Nobody told: the rule was snoozed',
  'not-configured': 'Nobody told: no channel',
};

interface Reason {
  /** Each factor is named so that a longer bar means more of it: “Unheard”, not “Heard”. */
  factor: 'Unheard' | 'Severity' | 'Duration';
  weight: number;
  text: string;
}

export function nameOf({ rule, series }: Item): string {
  return `${rule} on ${series}`;
}

function severityOf({ worst: { peak }, factors: { size } }: Item): string {
  if (!peak) return 'The rule counts this as critical';
  return `${size.critical ? 'Critical' : 'Warning'}. ${peakWords(peak)}`;
}

function durationOf({ worst, factors: { length } }: Item): string {
  const span = `${plural(length.episodes, 'episode')}${length.ms ? ` (${formatDuration(length.ms)})` : ''}`;
  if (length.open) return `Still open after ${span}`;
  if (worst.stopped) return `Rule stopped after ${span}`;
  return `${length.flap ? 'A flap: resolved' : 'Resolved'} after ${span}`;
}

export function reasonsOf(item: Item): Reason[] {
  const { told, size, length } = item.factors;
  return [
    ...(told ? [{ factor: 'Unheard' as const, weight: told.weight, text: TOLD[told.state] }] : []),
    { factor: 'Severity', weight: size.weight, text: severityOf(item) },
    { factor: 'Duration', weight: length.weight, text: durationOf(item) },
  ];
}

/** Says when a firing began, to the minute, in words that can follow “from”. */
export function onsetOf({ from, fromTime }: Firing): string {
  return fromTime === undefined
    ? `episode ${formatCount(from)}`
    : `${formatTime(fromTime).slice(0, -3)} UTC`;
}

/** Lists the facts about an item that the factors of its worst firing do not show. */
export function notesOf({ reopened, returning, evidence, worst }: Item): string[] {
  return [
    ...(reopened ? [`Reopened since it was ${reopened}`] : []),
    ...(returning ? ['Keeps returning'] : []),
    ...(evidence[0]?.to === undefined && worst.to !== undefined ? ['Firing again now'] : []),
  ];
}
