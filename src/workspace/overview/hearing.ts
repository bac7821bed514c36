/** Whether the user would hear of a change, and all that could keep them from it. */
import {
  compileRule,
  covers,
  hasExpired,
  hasReachedLimit,
  isSnoozedNow,
  lacksIn,
} from '../../core/rules/rule';
import type { SeriesRecord } from '../../io/storage/records/series';
import { watchId } from '../alerts';
import type { Coverage } from '../monitors';
import type { ChannelInfo } from '../outbox';
import { savedRules } from '../rules';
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
}

export interface Hearing {
  /** The numbers of the user's own monitors, and of their imported series that the rules judge. */
  monitors: number;
  watched: number;
  channels: string[];
  blindSpots: BlindSpot[];
}

interface Sources {
  /** A monitor that cannot run has no coverage. */
  monitors: readonly (MonitorStanding & { coverage?: Coverage })[];
  watched: readonly SeriesRecord[];
  channels: readonly ChannelInfo[];
  mayNotify: boolean;
}

export function hearingOf(
  { store, now }: Workspace,
  { monitors, watched, channels, mayNotify }: Sources,
): Hearing {
  const spots = new Map<BlindSpot['kind'], Set<string>>();
  const add = (kind: BlindSpot['kind'], name: string): void =>
    void spots.set(kind, (spots.get(kind) ?? new Set<string>()).add(name));
  const told = new Set<string>();

  for (const { name, state, found, coverage } of monitors) {
    if (state === 'stopped' || state === 'paused' || state === 'overdue') add(state, name);
    else if (found.includes('unassessed')) add('unassessed', name);
    else if (state === 'waiting' || found.includes('learning')) add('learning', name);
    if (!coverage) continue;
    if (coverage.rules.length === 0) add('no-rule', name);
    else if (!coverage.hearsOfChanges) add('no-change-rule', name);
    for (const rule of coverage.rules) if (rule.isSnoozed) add('snoozed', rule.name);
    for (const channel of coverage.brokenChannels) add('broken-channel', channel);
    for (const channel of coverage.channels) told.add(channel);
    if (coverage.rules.length > 0 && coverage.channels.length === 0) add('no-channel', name);
  }

  const rules = savedRules(store)
    .filter(({ rule }) => rule.enabled !== false)
    .map(({ id, rule }) => ({ id, rule: compileRule(rule) }));
  const working = store.all('channels').flatMap(({ name, gone }) => (gone ? [] : name));
  for (const series of watched) {
    const { name, columns, times } = series;
    const applying = rules.filter(
      ({ rule }) =>
        covers(rule, name) &&
        !hasExpired(rule, times?.last) &&
        lacksIn(rule, { columns, timed: times !== undefined }).length === 0,
    );
    const named = applying.flatMap(
      ({ rule }) => rule.source.channels ?? channels.map((one) => one.name),
    );
    for (const { rule } of applying)
      if (isSnoozedNow(rule, series, now())) add('snoozed', rule.source.name);
    for (const channel of named) {
      if (working.includes(channel)) told.add(channel);
      else add('broken-channel', channel);
    }
    if (applying.length === 0) add('no-rule', name);
    else if (named.length === 0) add('no-channel', name);
  }

  const live = [...monitors.flatMap(({ seriesIds }) => seriesIds), ...watched.map(({ id }) => id)];
  for (const { id, rule } of rules) {
    for (const seriesId of live) {
      const watch = store.get('watches', watchId(id, seriesId));
      if (!watch) continue;
      if (hasReachedLimit(rule, watch.state)) add('spent', rule.source.name);
      // A fault blinds every rule on the answers, and is shown for what it is.
      if (watch.spells.blind && !store.get('series', seriesId)?.latest.fault)
        add('blind', rule.source.name);
    }
  }
  for (const { name, kind, failed, error } of channels) {
    if (failed > 0 || error) add('undelivered', name);
    if (kind === 'desktop' && !mayNotify && told.has(name)) add('broken-channel', name);
  }

  return {
    monitors: monitors.length,
    watched: watched.length,
    channels: [...told],
    blindSpots: [...spots].map(([kind, names]) => ({ kind, names: [...names] })),
  };
}
