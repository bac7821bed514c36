/** Whether the user would hear of a change, and all that could keep them from it. */
import { ANSWERS_CHANGED } from '../../core/episodes/fields';
import { sayNoun } from '../../core/episodes/words';
import { columnOf, usesOf } from '../../core/rules/language/names';
import {
  compileRule,
  covers,
  hasExpired,
  hasReachedLimit,
  isSnoozedNow,
  lacksIn,
  type CompiledRule,
} from '../../core/rules/rule';
import type { SeriesRecord } from '../../io/storage/records/series';
import { watchId } from '../alerts';
import { Memo } from '../memo';
import type { ChannelInfo } from '../outbox';
import { savedRules } from '../rules';
import type { InboxCalls } from '../timeline';
import type { Workspace } from '../workspace';
import type { MonitorStanding } from './monitors';

export interface BlindSpot {
  kind:
    | 'stopped'
    | 'paused'
    | 'overdue'
    | 'learning'
    | 'unassessed'
    | 'no-rule'
    | 'no-change-rule'
    | 'snoozed'
    | 'spent'
    | 'blind'
    | 'no-channel'
    | 'broken-channel'
    | 'undelivered';
  /** The monitors, series, rules or channels that it is about. */
  names: string[];
  /** Why the rules cannot judge, in the inbox's words. */
  cause?: string;
}

export interface Hearing {
  /** The numbers of the user's own monitors, and of their imported series that the rules judge. */
  monitors: number;
  watched: number;
  channels: string[];
  blindSpots: BlindSpot[];
}

interface Sources {
  monitors: readonly MonitorStanding[];
  watched: readonly SeriesRecord[];
  channels: readonly ChannelInfo[];
  mayNotify: boolean;
  inbox: InboxCalls;
}

// Finding why a rule cannot judge reads its series.
const MOST_CAUSES = 3;
const causes = new Memo<Promise<string | undefined>>();

function readsChanges({ when }: CompiledRule): boolean {
  return usesOf(when).names.some((name) => columnOf(name, [ANSWERS_CHANGED]));
}

export async function hearingOf(
  { store, now }: Workspace,
  { monitors, watched, channels, mayNotify, inbox }: Sources,
): Promise<Hearing> {
  const spots = new Map<BlindSpot['kind'], Set<string>>();
  const add = (kind: BlindSpot['kind'], name: string): void =>
    void spots.set(kind, (spots.get(kind) ?? new Set<string>()).add(name));
  const told = new Set<string>();

  const blind = new Map<string, () => Promise<string | undefined>>();
  const rules = savedRules(store)
    .filter(({ rule }) => rule.enabled !== false)
    .map((record) => ({ record, rule: compileRule(record.rule) }));
  const working = store.all('channels').flatMap(({ name, gone }) => (gone ? [] : name));
  const channelsOf = ({ source }: CompiledRule): string[] =>
    source.channels ?? channels.map(({ name }) => name);

  /** Returns the rules that judge a series, and notes what hinders each of them. */
  const inspect = (series: SeriesRecord, isMonitored: boolean): CompiledRule[] =>
    rules.flatMap(({ record, rule }) => {
      const { id, name, columns, times, latest } = series;
      if (!covers(rule, name) || hasExpired(rule, isMonitored ? now() : times?.last)) return [];
      const watch = store.get('watches', watchId(record.id, id));
      if (watch && hasReachedLimit(rule, watch.state)) add('spent', rule.source.name);
      // A fault blinds every rule on the answers, and is shown for what it is.
      if (watch?.spells.blind && !latest.fault) {
        add('blind', rule.source.name);
        blind.set(record.id, () =>
          causes.awaited(watch, [series, rule.source], async () => {
            const cause = await inbox.causeOf({ ruleId: record.id, seriesId: id });
            return cause && sayNoun(cause, isMonitored ? 'run' : 'episode');
          }),
        );
      }
      const isLacking = lacksIn(rule, { columns, timed: times !== undefined }).length > 0;
      // A monitor's series gets `answers_changed` with its first usable answers.
      if (isLacking && !(isMonitored && readsChanges(rule))) return [];
      if (isSnoozedNow(rule, series, now())) add('snoozed', rule.source.name);
      for (const channel of channelsOf(rule))
        if (!working.includes(channel)) add('broken-channel', channel);
      return rule;
    });
  /** `tellers` are the rules through which a change of `name` would be heard. */
  const hearThrough = (tellers: CompiledRule[], name: string): void => {
    const named = tellers.flatMap(channelsOf);
    if (named.length === 0) add('no-channel', name);
    for (const channel of named) if (working.includes(channel)) told.add(channel);
  };

  for (const { name, state, found, seriesIds, models } of monitors) {
    if (state === 'stopped' || state === 'paused' || state === 'overdue') add(state, name);
    else if (found.includes('unassessed') || found.includes('failing')) add('unassessed', name);
    else if (state === 'waiting' || found.includes('learning')) add('learning', name);
    if (state === 'stopped' || state === 'paused') continue;
    for (const series of seriesIds.flatMap((id) => store.get('series', id) ?? [])) {
      const applying = inspect(series, true);
      // Only the series of a model has all of a suite's prompts in view.
      if (!models.some(({ seriesId }) => seriesId === series.id)) continue;
      const onChanges = applying.filter(readsChanges);
      if (onChanges.length > 0) hearThrough(onChanges, name);
      else add(applying.length > 0 ? 'no-change-rule' : 'no-rule', name);
    }
  }
  for (const series of watched) {
    const applying = inspect(series, false);
    if (applying.length > 0) hearThrough(applying, series.name);
    else add('no-rule', series.name);
  }
  for (const { name, kind, failed, error } of channels) {
    if (failed > 0 || error) add('undelivered', name);
    if (kind === 'desktop' && !mayNotify && told.has(name)) add('broken-channel', name);
  }

  const whys = await Promise.all(
    [...blind.values()].slice(0, MOST_CAUSES).map((read) => read().catch(() => undefined)),
  );
  const cause = [...new Set(whys)].filter(Boolean).join(' ');
  return {
    monitors: monitors.length,
    watched: watched.length,
    channels: [...told],
    blindSpots: [...spots].map(([kind, names]) => ({
      kind,
      names: [...names],
      ...(kind === 'blind' && { cause }),
    })),
  };
}
