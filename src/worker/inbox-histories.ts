import type { DeliveryState } from '../core/alerts/notice';
import { compileRule, covers, type Rule } from '../core/rules/rule';
import { unwatchedTask } from '../core/task';
import { assess, type Assessment } from '../core/triage/assess';
import type { History, Muting } from '../core/triage/history';
import { replayedFirings } from '../core/triage/replayed';
import { markId, type MarkRecord } from '../io/storage/records/marks';
import type { SeriesRecord } from '../io/storage/records/series';
import type { Store } from '../io/storage/store';
import { pacer } from './pacing';
import { replayOf } from './replays';
import { savedRules } from './rules';
import type { Workspace } from './workspace';

const BEHAVIOUR = ['when', 'for', 'keepFiringFor', 'clearWhen'] as const;

/** Over by either clock, so that a series which has stopped cannot stay hidden. */
export function isSnoozed(rule: Rule, { times }: SeriesRecord, now: number): boolean {
  return (
    rule.snoozedUntil !== undefined &&
    Math.max(times?.last ?? now, now) < compileRule(rule).snoozedUntil!
  );
}

function markOn(
  store: Store,
  kind: MarkRecord['kind'],
  seriesId: string,
  ruleId?: string,
): MarkRecord | undefined {
  return store.get('marks', markId({ kind, seriesId, ruleId }));
}

/** Without `rule`, it has been deleted. */
function mutingOf(
  { store, now }: Workspace,
  ruleId: string,
  rule: Rule | undefined,
  series: SeriesRecord,
): Muting | undefined {
  if (!rule || rule.enabled === false) return 'disabled';
  if (markOn(store, 'test', series.id)) return 'test';
  if (markOn(store, 'noise', series.id, ruleId)) return 'noise';
  return isSnoozed(rule, series, now()) ? 'snoozed' : undefined;
}

export function liveSeries(store: Store): SeriesRecord[] {
  return store
    .all('series')
    .filter(
      ({ watchedFrom, datasetId }) =>
        watchedFrom !== undefined || store.get('datasets', datasetId)?.origin === 'probe',
    );
}

/** One prompt gives each model a series of the same name, so a probe's says whose it is. */
export function labelOf(store: Store, { name, datasetId }: SeriesRecord): string {
  const dataset = store.get('datasets', datasetId);
  return dataset?.origin === 'probe' ? `${name} · ${dataset.name}` : name;
}

/** Where each dataset's data ends, so that one with later times cannot hide another's firings. */
function endsOf(store: Store): Map<string, number> {
  const ends = new Map<string, number>();
  for (const { datasetId, times } of store.all('series')) {
    if (times) ends.set(datasetId, Math.max(times.last, ends.get(datasetId) ?? -Infinity));
  }
  return ends;
}

function deliveriesByFiring(store: Store): Map<string, DeliveryState[]> {
  const found = new Map<string, DeliveryState[]>();
  for (const { firingId, notice, deliveries } of store.all('notices')) {
    // Having heard of a warning is not having heard that it turned critical.
    const isOutdone = notice.severity === 'warn' && store.get('firings', firingId)?.criticalFrom;
    if (notice.reason === 'recovered' || isOutdone) continue;
    const states = found.get(firingId) ?? [];
    for (const { state } of deliveries) if (!states.includes(state)) states.push(state);
    found.set(firingId, states);
  }
  return found;
}

/** From records alone: it reads no episodes. */
export function assessLive(workspace: Workspace, windowMs: number): Assessment[] {
  const { store } = workspace;
  const rules = new Map(savedRules(store).map(({ id, rule }) => [id, rule]));
  const ends = endsOf(store);
  const histories = new Map<string, History>();
  const historyOf = ({
    ruleId,
    seriesId,
  }: {
    ruleId: string;
    seriesId: string;
  }): History | undefined => {
    const key = `${ruleId} ${seriesId}`;
    const series = store.get('series', seriesId);
    if (!series || histories.has(key)) return histories.get(key);
    const rule = rules.get(ruleId);
    const mark = markOn(store, 'acknowledged', seriesId, ruleId);
    const history: History = {
      ruleId,
      rule: rule?.name ?? '',
      seriesId,
      series: labelOf(store, series),
      latest: series.length,
      latestTime: series.times?.last,
      since: series.times ? ends.get(series.datasetId)! - windowMs : -Infinity,
      firings: [],
      blind: [],
      muted: mutingOf(workspace, ruleId, rule, series),
      handled: mark && {
        as: mark.kind === 'addressed' ? 'addressed' : 'acknowledged',
        through: mark.through,
      },
      knownThrough: markOn(store, 'known', seriesId, ruleId)?.through,
    };
    histories.set(key, history);
    return history;
  };

  const deliveries = deliveriesByFiring(store);
  for (const record of store.all('firings')) {
    const { id, from, to, fromTime, toTime, criticalFrom, peak, stopped } = record;
    const rule = rules.get(record.ruleId);
    historyOf(record)?.firings.push({
      id,
      from,
      to,
      fromTime,
      toTime,
      criticalFrom,
      peak,
      stopped,
      deliveries: deliveries.get(id) ?? [],
      retuned: BEHAVIOUR.some((field) => rule?.[field] !== record.rule[field]),
    });
  }
  for (const spell of store.all('spells')) {
    if (spell.kind === 'blind') historyOf(spell)?.blind.push(spell);
  }
  return [...histories.values()].map((history) => {
    for (const periods of [history.firings, history.blind]) periods.sort((a, b) => a.from - b.from);
    // Episodes without times count as of their arrival, which only these records keep.
    const arrivals = [history.firings.at(-1), history.blind.at(-1)].map(
      (last) => last?.toTime ?? last?.fromTime ?? 0,
    );
    if (history.latestTime === undefined) history.since = Math.max(...arrivals) - windowMs;
    return assess(history);
  });
}

export async function assessReplayed(
  workspace: Workspace,
  datasetId: string,
  windowMs: number,
): Promise<Assessment[]> {
  const { store } = workspace;
  const pace = pacer(unwatchedTask().signal);
  const end = endsOf(store).get(datasetId);
  const assessments: Assessment[] = [];
  for (const series of store.all('series')) {
    if (series.datasetId !== datasetId || series.length === 0) continue;
    const since = series.times ? end! - windowMs : -Infinity;
    for (const { id: ruleId, rule } of savedRules(store)) {
      if (!covers(rule, series.name)) continue;
      const { frame, replay } = await replayOf(workspace, rule, series.id);
      assessments.push(
        assess({
          ruleId,
          rule: rule.name,
          seriesId: series.id,
          series: series.name,
          latest: frame.episodes.length,
          latestTime: series.times?.last,
          since,
          firings: replayedFirings(compileRule(rule), frame, replay, since),
          blind: [],
          muted: mutingOf(workspace, ruleId, rule, series),
        }),
      );
      await pace();
    }
  }
  return assessments;
}
