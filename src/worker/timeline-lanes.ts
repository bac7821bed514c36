import { compileRule, covers, lacksIn, type Rule } from '../core/rules/rule';
import { deliveryBit, type Lane } from '../core/timeline/lane';
import { outside, type Placed } from '../core/timeline/stretches';
import { afterLimit, episodeFrom, replayedTracks, tracksOf } from '../core/timeline/tracks';
import type { FiringRecord, SpellRecord, WatchRecord } from '../io/storage/records/firings';
import type { SeriesRecord } from '../io/storage/records/series';
import type { Store } from '../io/storage/store';
import { replayOf } from './replays';
import { savedRules } from './rules';
import type { Workspace } from './workspace';

type Heading = Omit<Lane, 'tracks' | 'critical' | 'escalations'>;

function headingOf(ruleId: string, rule: Rule, series: SeriesRecord): Heading {
  const { id, name, columns, times, length } = series;
  return {
    ruleId,
    seriesId: id,
    rule: rule.name,
    series: name,
    remark: lacksIn(compileRule(rule), { columns, timed: times !== undefined })[0],
    first: { episode: 1, time: times?.first ?? NaN },
    last: { episode: length, time: times?.last ?? NaN },
  };
}

const applies = (rule: Rule, { name }: SeriesRecord): boolean =>
  rule.enabled !== false && covers(rule, name);

function seriesWhere(store: Store, test: (series: SeriesRecord) => boolean): SeriesRecord[] {
  return store
    .all('series')
    .filter((series) => series.length > 0 && test(series))
    .sort((a, b) => a.datasetId.localeCompare(b.datasetId) || a.position - b.position);
}

export async function replayedLanes(workspace: Workspace, datasetId: string): Promise<Lane[]> {
  const { store } = workspace;
  const rules = savedRules(store);
  const lanes: Lane[] = [];
  for (const series of seriesWhere(store, (one) => one.datasetId === datasetId)) {
    for (const { id, rule } of rules) {
      if (!applies(rule, series)) continue;
      const { frame, replay } = await replayOf(workspace, rule, series.id);
      lanes.push({
        ...headingOf(id, rule, series),
        ...replayedTracks(rule, frame.episodes, replay),
      });
    }
  }
  return lanes;
}

interface History {
  firings: FiringRecord[];
  spells: SpellRecord[];
  watch?: WatchRecord;
}

/** By series, then by rule. */
function historiesOf(store: Store): Map<string, Map<string, History>> {
  const all = new Map<string, Map<string, History>>();
  const historyOf = ({ seriesId, ruleId }: { seriesId: string; ruleId: string }): History => {
    if (!all.has(seriesId)) all.set(seriesId, new Map());
    const byRule = all.get(seriesId)!;
    if (!byRule.has(ruleId)) byRule.set(ruleId, { firings: [], spells: [] });
    return byRule.get(ruleId)!;
  };
  for (const firing of store.all('firings')) historyOf(firing).firings.push(firing);
  for (const spell of store.all('spells')) historyOf(spell).spells.push(spell);
  for (const watch of store.all('watches')) historyOf(watch).watch = watch;
  return all;
}

/** Of a watch that has ended only its firings and spells are known, so all else counts. */
async function unwatchedIn(
  { cache }: Workspace,
  series: SeriesRecord,
  rule: Rule,
  { watch, firings, spells }: History,
): Promise<Placed[]> {
  const byStart = (a: Placed, b: Placed): number => a.from - b.from;
  const earlier = [...firings, ...spells].filter(({ from }) => from < (watch?.from ?? Infinity));
  const watched: Placed[] = earlier.sort(byStart);
  if (watch) {
    const stops = [afterLimit(rule, firings)].flatMap((one) => one ?? []);
    const { validUntil = Infinity } = compileRule(rule);
    if (validUntil <= (series.times?.last ?? NaN))
      stops.push({
        from: episodeFrom(await cache.load(series.id), validUntil),
        fromTime: validUntil,
      });
    if (watch.state.seen < series.length)
      stops.push({ from: watch.state.seen, fromTime: watch.state.lastTime ?? watch.fromTime });
    const stop = stops.sort(byStart)[0];
    if (!stop || stop.from > watch.from)
      watched.push({
        from: watch.from,
        fromTime: watch.fromTime,
        to: stop?.from,
        toTime: stop?.fromTime,
      });
  }
  return outside(watched);
}

/** A rule that was deleted or disabled keeps its lane wherever it has fired. */
export async function liveLanes(workspace: Workspace): Promise<Lane[]> {
  const { store } = workspace;
  const histories = historiesOf(store);
  const rules = new Map(savedRules(store).map(({ id, rule }) => [id, rule]));
  const told = new Map<string, number>();
  for (const { firingId, deliveries } of store.all('notices')) {
    const add = (bits: number, { state }: (typeof deliveries)[number]): number =>
      bits | deliveryBit(state);
    told.set(firingId, deliveries.reduce(add, told.get(firingId) ?? 0));
  }
  const isWatched = ({ datasetId, watchedFrom }: SeriesRecord): boolean =>
    watchedFrom !== undefined || store.get('datasets', datasetId)?.origin === 'probe';

  const live = seriesWhere(store, (one) => isWatched(one) || histories.has(one.id));
  // One prompt on two models gives two series of one name.
  const labelOf = ({ id, name, datasetId }: SeriesRecord): string =>
    live.some((other) => other.name === name && other.id !== id)
      ? `${store.get('datasets', datasetId)?.name}: ${name}`
      : name;

  const lanes: Lane[] = [];
  for (const series of live) {
    const label = labelOf(series);
    const byRule = histories.get(series.id);
    for (const ruleId of new Set([...rules.keys(), ...(byRule?.keys() ?? [])])) {
      const history = byRule?.get(ruleId) ?? { firings: [], spells: [] };
      const { firings, spells } = history;
      for (const list of [firings, spells]) list.sort((a, b) => a.from - b.from);
      const rule = rules.get(ruleId) ?? firings.at(-1)?.rule;
      if (!rule || (firings.length === 0 && !(isWatched(series) && applies(rule, series))))
        continue;
      const spellsOf = (kind: SpellRecord['kind']): Placed[] =>
        spells.filter((spell) => spell.kind === kind);
      lanes.push({
        ...headingOf(ruleId, rule, series),
        series: label,
        ...tracksOf(firings, {
          pending: spellsOf('pending'),
          blind: spellsOf('blind'),
          snoozed: spellsOf('snoozed'),
          unwatched: await unwatchedIn(workspace, series, rule, history),
        }),
        ids: firings.map(({ id }) => id),
        deliveries: new Uint8Array(firings.map(({ id }) => told.get(id) ?? 0)),
      });
    }
  }
  return lanes;
}
