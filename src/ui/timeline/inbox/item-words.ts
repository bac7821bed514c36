import type { DeliveryState } from '../../../core/alerts/notice';
import { formatCount, plural } from '../../../core/text';
import type { Firing } from '../../../core/triage/history';
import type { Item } from '../../../core/triage/items';
import { formatDuration } from '../../kit/format';
import { formatTime } from '../../kit/time';
import { peakWords } from '../firing-words';
import { listOf, nounAmong, promptsOf } from './names';

const TOLD: Record<DeliveryState, string> = {
  sent: 'Delivered',
  unconfirmed: 'Sent, but arrival is unconfirmed',
  pending: 'Nobody told: not sent yet',
  failed: 'Nobody told: delivery failed',
  suppressed: 'Nobody told: the rule was snoozed',
  'not-configured': 'Nobody told: no channel',
};

const LAPSES: [DeliveryState, string][] = [
  ['failed', 'failed on'],
  ['not-configured', 'no channel is named'],
  ['pending', 'waiting for'],
  ['unconfirmed', 'unconfirmed on'],
];

interface Reason {
  /** Each factor is named so that a longer bar means more of it: “Unheard”, not “Heard”. */
  factor: 'Unheard' | 'Severity' | 'Duration';
  weight: number;
  text: string;
}

/** Names every channel that missed a notice, so that one which took it hides none. */
function toldOf(best: DeliveryState, { lapses }: Item): string {
  const clauses = LAPSES.flatMap(([state, words]) => {
    const channels = lapses.flatMap((one) => (one.state === state ? `“${one.channel}”` : []));
    return channels.length > 0 ? `${words} ${listOf(channels)}` : [];
  });
  if (clauses.length === 0) return TOLD[best];
  if (best === 'sent') return `Only partly delivered: ${clauses.join('; ')}`;
  const isAlike = lapses.every(({ state }) => state === best);
  const detail = isAlike ? listOf(lapses.map(({ channel }) => channel)) : clauses.join('; ');
  return `${TOLD[best]} (${detail})`;
}

function severityOf({ rule, members, worst, factors: { size } }: Item): string {
  const level = size.critical ? 'Critical' : 'Warning';
  const whose = members.some((one) => one.rule !== rule) ? `, by ${rule}` : '';
  const peak = worst.peak && worst.grounds !== 'change' ? `. ${peakWords(worst.peak)}` : '';
  return level + whose + peak;
}

export function promptLineOf({ members }: Item): string | undefined {
  const quoted = promptsOf(members).map((prompt) => `“${prompt}”`);
  return quoted.length > 0 ? listOf(quoted) : undefined;
}

function durationOf({ members, worst, factors: { length } }: Item): string {
  const span = `${plural(length.episodes, nounAmong(members))}${length.ms ? ` (${formatDuration(length.ms)})` : ''}`;
  if (length.open) return `Still open after ${span}`;
  if (worst.stopped) return `Watch stopped after ${span}`;
  return `${length.flap ? 'Brief (a flap): resolved' : 'Resolved'} after ${span}`;
}

export function reasonsOf(item: Item): Reason[] {
  const { told, size, length } = item.factors;
  return [
    ...(told
      ? [{ factor: 'Unheard' as const, weight: told.weight, text: toldOf(told.state, item) }]
      : []),
    { factor: 'Severity', weight: size.weight, text: severityOf(item) },
    { factor: 'Duration', weight: length.weight, text: durationOf(item) },
  ];
}

/** Says when a firing began, to the minute, in words that can follow “from”. */
export function onsetOf({ from, fromTime }: Firing): string {
  return fromTime === undefined ? `episode ${formatCount(from)}` : formatTime(fromTime, 'minute');
}

/** Lists the facts about an item that the factors of its worst firing do not show. */
export function notesOf({ reopened, returning, open, worst, members }: Item): string[] {
  const again = members.length === 1;
  return [
    ...(reopened ? [`Reopened since it was ${reopened}`] : []),
    ...(returning ? ['Keeps returning'] : []),
    ...(open && worst.to !== undefined ? [again ? 'Firing again now' : 'Still firing'] : []),
  ];
}
