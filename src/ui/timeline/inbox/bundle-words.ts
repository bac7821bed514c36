import { groupBy } from '../../../core/group-by';
import { sayNoun, type EpisodeNoun } from '../../../core/episodes/words';
import { formatCount, formatList } from '../../../core/text';
import type { Blind } from '../../../core/triage/assess';
import type { FlapFix } from '../../../core/triage/fix';
import type { FlappingRule } from '../../../core/triage/inbox';
import { nounAmong } from './names';

export function flapsOf({ on }: FlappingRule): string {
  const flaps = on.reduce((sum, one) => sum + one.flaps, 0);
  return `fired briefly (flapped) ${formatCount(flaps)} times on ${on.length > 2 ? `${formatCount(on.length)} series` : formatList(on.map(({ series }) => series))}`;
}

export function changeOf({ change }: FlapFix, noun: EpisodeNoun): string {
  if (change.clearWhen) return `clear only when ${change.clearWhen}`;
  return change.for
    ? `fire only after ${change.for} ${noun}s in a row`
    : `keep firing for ${change.keepFiringFor} more ${noun}s`;
}

export function outcomeOf({ before, after, series }: FlapFix, noun: EpisodeNoun): string {
  const step = (part: keyof typeof before): string =>
    `${formatCount(before[part])} → ${formatCount(after[part])}`;
  return `Replayed${series > 1 ? ` on ${series} series` : ''}: brief firings ${step('flaps')}, all firings ${step('firings')}, ${noun}s firing ${step('episodesFiring')}`;
}

/** A model that is down blinds all its rules at once, which is one fact and so one line. */
export function groupBlind(blind: Blind[]): Blind[][] {
  const groups = groupBy(blind, (one) => `${one.seriesId} ${one.from} ${one.open || one.spells}`);
  return [...groups.values()];
}

export function blindnessOf(group: Blind[]): string {
  const { series, open, from, spells } = group[0]!;
  if (!open) return `could not judge ${series} in ${spells} stretches`;
  return `could not judge ${series} since ${nounAmong(group)} ${formatCount(from)}`;
}

/** Says why the rules cannot judge the latest episode, each cause once. */
export function causesOf(group: Blind[]): string {
  return sayNoun(
    [...new Set(group.flatMap(({ cause }) => cause ?? []))].join(' '),
    nounAmong(group),
  );
}
