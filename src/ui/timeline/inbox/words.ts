import type { DeliveryState } from '../../../core/alerts/notice';
import { formatCount, formatList, formatPercent, plural } from '../../../core/text';
import type { Blind, Item, LeftOut, Omission } from '../../../core/triage/assess';
import type { Fix } from '../../../core/triage/fix';
import type { Firing } from '../../../core/triage/history';
import type { FlappingRule } from '../../../core/triage/inbox';
import type { InboxView } from '../../../worker/calls/inbox';
import { formatDuration, formatNumber, formatTime } from '../../kit/format';

export const WINDOWS = [
  { value: '24', label: 'Last 24 hours' },
  { value: '168', label: 'Last 7 days' },
  { value: '720', label: 'Last 30 days' },
  { value: 'all', label: 'All time' },
] as const;

const TOLD: Record<DeliveryState, string> = {
  sent: 'Delivered',
  unconfirmed: 'Sent, but arrival is unconfirmed',
  pending: 'Nobody told: not sent yet',
  failed: 'Nobody told: delivery failed',
  suppressed: 'Nobody told: the rule was snoozed',
  'not-configured': 'Nobody told: no channel',
};

const OMISSIONS: Record<Omission, (count: number) => string> = {
  snoozed: (count) => `${formatCount(count)} snoozed`,
  disabled: (count) => `${formatCount(count)} of a disabled or deleted rule`,
  delivered: (count) => `${formatCount(count)} delivered and resolved`,
  marginal: (count) => `${formatCount(count)} marginal`,
  flap: (count) => plural(count, 'single flap'),
  gap: (count) => plural(count, 'single gap'),
  acknowledged: (count) => `${formatCount(count)} acknowledged`,
  addressed: (count) => `${formatCount(count)} addressed`,
  noise: (count) => `${formatCount(count)} marked as noise`,
  test: (count) => `${formatCount(count)} on a test series`,
};

export interface Reason {
  factor: 'Told' | 'Size' | 'Length';
  weight: number;
  text: string;
}

function sizeOf({ worst: { peak }, factors: { size } }: Item): string {
  if (!peak) return 'Critical, with no single bound';
  const show = (value: number): string =>
    peak.isScore ? `${Number((value * 100).toFixed(1))}%` : formatNumber(value);
  const { excess = 0 } = size;
  const distance =
    excess === 0 ? 'at' : excess === Infinity ? 'past' : `${formatPercent(excess, 0)} past`;
  return `${size.critical ? 'Critical: peak' : 'Peak'} ${show(peak.value)}, ${distance} the bound of ${show(peak.threshold)}`;
}

function lengthOf({ worst, factors: { length } }: Item): string {
  const span = `${plural(length.episodes, 'episode')}${length.ms ? ` (${formatDuration(length.ms)})` : ''}`;
  if (length.open) return `Still open after ${span}`;
  if (worst.stopped) return `Rule stopped after ${span}`;
  return `${length.flap ? 'A flap: resolved' : 'Resolved'} after ${span}`;
}

export function reasonsOf(item: Item): Reason[] {
  const { told, size, length } = item.factors;
  return [
    ...(told ? [{ factor: 'Told' as const, weight: told.weight, text: TOLD[told.state] }] : []),
    { factor: 'Size', weight: size.weight, text: sizeOf(item) },
    { factor: 'Length', weight: length.weight, text: lengthOf(item) },
  ];
}

export function startOf({ from, fromTime }: Firing): string {
  return fromTime === undefined
    ? `episode ${formatCount(from)}`
    : `${formatTime(fromTime).slice(0, -3)} UTC`;
}

/** What the worst firing's factors do not say. */
export function notesOf({ reopened, returning, evidence, worst }: Item): string[] {
  return [
    ...(reopened ? [`Reopened since it was ${reopened}`] : []),
    ...(returning ? ['Keeps returning'] : []),
    ...(evidence[0]?.to === undefined && worst.to !== undefined ? ['Firing again now'] : []),
  ];
}

export function leftOutOf(leftOut: LeftOut): string {
  return (Object.keys(OMISSIONS) as Omission[])
    .flatMap((reason) => (leftOut[reason] ? OMISSIONS[reason](leftOut[reason]) : []))
    .join(', ');
}

export function flapsOf({ on }: FlappingRule): string {
  const flaps = on.reduce((sum, one) => sum + one.flaps, 0);
  return `flapped ${formatCount(flaps)} times on ${on.length > 2 ? `${formatCount(on.length)} series` : formatList(on.map(({ series }) => series))}`;
}

export function changeOf({ change }: Fix): string {
  if (change.clearWhen) return `Clear only when ${change.clearWhen}`;
  return change.for
    ? `Fire only after ${change.for} episodes in a row`
    : `Keep firing for ${change.keepFiringFor} more episodes`;
}

export function outcomeOf({ before, after, series }: Fix): string {
  const step = (part: keyof typeof before): string =>
    `${formatCount(before[part])} → ${formatCount(after[part])}`;
  return `Replayed${series > 1 ? ` on ${series} series` : ''}: flaps ${step('flaps')}, firings ${step('firings')}, episodes firing ${step('episodesFiring')}`;
}

/** A model that is down blinds all its rules at once, which is one fact and so one line. */
export function groupBlind(blind: Blind[]): Blind[][] {
  const groups = new Map<string, Blind[]>();
  for (const one of blind) {
    const key = `${one.seriesId} ${one.from} ${one.open || one.spells}`;
    groups.set(key, [...(groups.get(key) ?? []), one]);
  }
  return [...groups.values()];
}

export function blindnessOf(group: Blind[]): string {
  const { series, open, from, spells } = group[0]!;
  return open
    ? `${group.length > 1 ? 'are' : 'is'} blind on ${series}: no values to judge since episode ${formatCount(from)}`
    : `went blind ${spells} times on ${series}`;
}

/** What an inbox without items amounts to. */
export function emptinessOf({ watched, idle }: InboxView, isLive: boolean): string {
  if (idle > 0)
    return `No missed firing, but ${formatCount(idle)} series ${idle === 1 ? 'is' : 'are'} not being monitored`;
  if (isLive) return watched > 0 ? 'Nothing missed' : 'Nothing is being watched';
  return watched > 0 ? 'No firing stands out' : 'No rule covers this dataset';
}
