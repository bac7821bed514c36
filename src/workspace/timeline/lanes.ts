import { compileRule, covers, lacksIn, plainFieldName, type Rule } from '../../core/rules/rule';
import { shortHistoryIn } from '../../core/rules/short-history';
import { deliveryBit, type Lane } from '../../core/timeline/lane';
import { outside, trackOf, type Placed, type Track } from '../../core/timeline/stretches';
import {
  afterLimit,
  episodeFrom,
  firingTracks,
  replayedTracks,
  type FiringTracks,
} from '../../core/timeline/tracks';
import type { PhaseRecord } from '../../io/storage/records/firings';
import type { SeriesRecord } from '../../io/storage/records/series';
import type { Store } from '../../io/storage/store';
import { emptyLedger, heldLedgers, watchId, type Ledger } from '../alerts';
import { Memo } from '../memo';
import { isLive, savedRules } from '../rules';
import { replaysOn } from './replayed';
import type { Workspace } from '../workspace';

type Heading = Pick<Lane, 'ruleId' | 'seriesId' | 'rule' | 'series' | 'remark' | 'first' | 'last'>;

function headingOf(ruleId: string, rule: Rule, series: SeriesRecord): Heading {
  const { id, name, columns, times, length } = series;
  const compiled = compileRule(rule);
  return {
    ruleId,
    seriesId: id,
    rule: rule.name,
    series: name,
    remark:
      lacksIn(compiled, { columns, timed: times !== undefined }, plainFieldName)[0] ??
      shortHistoryIn(compiled, series),
    first: { episode: 1, time: times?.first ?? NaN },
    last: { episode: length, time: times?.last ?? NaN },
  };
}

export async function replayedLanes(workspace: Workspace, datasetId: string): Promise<Lane[]> {
  const enabled = savedRules(workspace.store, datasetId).filter(
    ({ rule }) => rule.enabled !== false,
  );
  const lanes: Lane[] = [];
  for await (const { record, series, frame, replay } of replaysOn(workspace, datasetId, enabled)) {
    lanes.push({
      ...headingOf(record.id, record.rule, series),
      ...replayedTracks(record.rule, frame.episodes, replay),
    });
  }
  return lanes;
}

/**
 * The periods in which a rule did not watch a series. Of an earlier watch only its firings and
 * phases are stored, so the quiet episodes between those are drawn as unwatched too.
 */
async function unwatchedIn(
  { store, cache }: Workspace,
  series: SeriesRecord,
  rule: Rule,
  { ruleId, firings, phases }: Ledger,
): Promise<Placed[]> {
  const watch = store.get('watches', watchId(ruleId, series.id));
  const byStart = (a: Placed, b: Placed): number => a.from - b.from;
  const isEarlier = ({ from }: Placed): boolean => from < (watch?.from ?? Infinity);
  const watched: Placed[] = [...firings.filter(isEarlier), ...phases.filter(isEarlier)].sort(
    byStart,
  );
  if (watch) {
    // The engine counts towards a trigger limit from the start of the present watch.
    const counted = firings.filter((firing) => !isEarlier(firing));
    const stops = [afterLimit(rule, counted)].flatMap((one) => one ?? []);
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

const firedTracks = new Memo<FiringTracks & Pick<Lane, 'ids'>>();
const deliveryFlags = new Memo<Uint8Array>();
const phaseTracks = new Memo<Record<PhaseRecord['kind'], Track>>();

function deliveryBits({ firings, notices }: Ledger): Uint8Array {
  const bits = new Map<string, number>();
  for (const { firingId, deliveries } of notices) {
    for (const { state } of deliveries)
      bits.set(firingId, (bits.get(firingId) ?? 0) | deliveryBit(state));
  }
  return new Uint8Array(firings.map(({ id }) => bits.get(id) ?? 0));
}

/** Each part is built again only when its own records have changed. */
function storedTracks(ledger: Ledger, unwatched: Placed[]): Omit<Lane, keyof Heading> {
  const { firings, phases, notices } = ledger;
  const ofFirings = firedTracks.of(firings, [], () => ({
    ...firingTracks(firings),
    ids: firings.map(({ id }) => id),
  }));
  const trackFor = (kind: PhaseRecord['kind']): Track =>
    trackOf(phases.filter((phase) => phase.kind === kind));
  const ofPhases = phaseTracks.of(phases, [], () => ({
    pending: trackFor('pending'),
    blind: trackFor('blind'),
    snoozed: trackFor('snoozed'),
  }));
  return {
    ...ofFirings,
    tracks: { ...ofFirings.tracks, ...ofPhases, unwatched: trackOf(unwatched) },
    deliveries: deliveryFlags.of(firings, [notices], () => deliveryBits(ledger)),
  };
}

async function loadAllLedgers(store: Store): Promise<Ledger[]> {
  const { history } = store;
  const kinds = ['firings', 'spells', 'notices'] as const;
  await Promise.all(
    store.all('series').flatMap(({ id }) => kinds.map((kind) => history.hold(kind, id, -Infinity))),
  );
  return heldLedgers(history);
}

/** A rule that was deleted or disabled keeps its lane wherever it has fired. */
export async function liveLanes(workspace: Workspace): Promise<Lane[]> {
  const { store } = workspace;
  const rules = new Map(savedRules(store).map(({ id, rule }) => [id, rule]));
  const ledgers = new Map<string, Map<string, Ledger>>();
  for (const one of await loadAllLedgers(store))
    ledgers.set(
      one.seriesId,
      (ledgers.get(one.seriesId) ?? new Map<string, Ledger>()).set(one.ruleId, one),
    );
  const shown = store
    .all('series')
    .filter((one) => one.length > 0 && (isLive(store, one) || ledgers.has(one.id)))
    .sort((a, b) => a.datasetId.localeCompare(b.datasetId) || a.position - b.position);

  const lanes: Lane[] = [];
  for (const series of shown) {
    const { id: seriesId, name, datasetId } = series;
    // A lane cuts off the end of a long name, so what tells two apart comes first.
    const label = shown.some((other) => other.name === name && other !== series)
      ? `${store.get('datasets', datasetId)?.name}: ${name}`
      : name;
    const byRule = ledgers.get(seriesId);
    for (const ruleId of new Set([...rules.keys(), ...(byRule?.keys() ?? [])])) {
      const ledger = byRule?.get(ruleId) ?? emptyLedger({ ruleId, seriesId });
      const rule = rules.get(ruleId) ?? ledger.firings.at(-1)?.rule;
      if (!rule) continue;
      const isJudged = isLive(store, series) && rule.enabled !== false && covers(rule, name);
      if (!isJudged && ledger.firings.length === 0) continue;
      lanes.push({
        ...headingOf(ruleId, rule, series),
        series: label,
        ...storedTracks(ledger, await unwatchedIn(workspace, series, rule, ledger)),
      });
    }
  }
  return lanes;
}
