import { compileRule, isSnoozedNow, type Rule } from '../../core/rules/rule';
import { DAY_MS } from '../../core/time';
import {
  assess,
  keepsReturning,
  RETURNS_WITHIN_MS,
  type Assessment,
} from '../../core/triage/assess';
import { groundsOf, isExplained, isMaterial } from '../../core/triage/factors';
import {
  isInWindow,
  type Firing,
  type Grounds,
  type RuleHistory,
  type Muting,
} from '../../core/triage/history';
import { replayedFirings } from '../../core/triage/replayed';
import type { FiringRecord } from '../../io/storage/records/firings';
import { markId, type MarkRecord } from '../../io/storage/records/marks';
import type { SeriesRecord } from '../../io/storage/records/series';
import type { Store } from '../../io/storage/store';
import { heldLedgers, type Ledger } from '../alerts';
import { Memo } from '../memo';
import { savedRules } from '../rules';
import { namesOf } from './names';
import { recordedChange, replaysOn } from './replayed';
import { withSuiteEvent } from './suite-events';
import type { Workspace } from '../workspace';

const BEHAVIOUR = ['when', 'for', 'keepFiringFor', 'clearWhen'] as const;

function markOn(
  store: Store,
  kind: MarkRecord['kind'],
  seriesId: string,
  ruleId?: string,
): MarkRecord | undefined {
  return store.get('marks', markId({ kind, seriesId, ruleId }));
}

/** Why the inbox leaves out a rule on a series, if it does. A deleted rule is passed as undefined. */
function mutingOf(
  { store, now }: Workspace,
  ruleId: string,
  rule: Rule | undefined,
  series: SeriesRecord,
): Muting | undefined {
  if (!rule || rule.enabled === false) return 'disabled';
  if (markOn(store, 'test', series.id)) return 'test';
  if (markOn(store, 'noise', series.id, ruleId)) return 'noise';
  // Compiling a rule parses its expressions, which only a rule with a snooze needs here.
  if (rule.snoozedUntil === undefined) return undefined;
  return isSnoozedNow(compileRule(rule), series, now()) ? 'snoozed' : undefined;
}

function subjectOf(
  workspace: Workspace,
  ruleId: string,
  rule: Rule | undefined,
  series: SeriesRecord,
): Omit<RuleHistory, 'since' | 'firings' | 'blind'> {
  return {
    ruleId,
    rule: rule?.name ?? '',
    seriesId: series.id,
    ...namesOf(workspace.store, series),
    latest: series.length,
    latestTime: series.times?.last,
    muted: mutingOf(workspace, ruleId, rule, series),
  };
}

/** Where each dataset's data ends, so that one with later times cannot hide another's firings. */
function endsOf(store: Store): Map<string, number> {
  const ends = new Map<string, number>();
  for (const { datasetId, times } of store.all('series')) {
    if (times) ends.set(datasetId, Math.max(times.last, ends.get(datasetId) ?? -Infinity));
  }
  return ends;
}

type Told = Required<Pick<Firing, 'deliveries' | 'lapses'>>;

function firingsOf({ firings, notices }: Ledger, rule: Rule | undefined): Firing[] {
  const found = new Map<string, Firing & Told>();
  const groundsByVersion = new Map<number, Grounds>();
  for (const record of firings) {
    const { id, event, from, to, fromTime, toTime, criticalFrom, peak, stopped, version } = record;
    if (!groundsByVersion.has(version)) groundsByVersion.set(version, groundsOf(record.rule));
    found.set(id, {
      ...{ id, event, from, to, fromTime, toTime, criticalFrom, peak, stopped },
      grounds: groundsByVersion.get(version),
      change: record.change === undefined ? undefined : { sentence: record.change, lasts: false },
      retuned: BEHAVIOUR.some((field) => rule?.[field] !== record.rule[field]),
      deliveries: [],
      lapses: [],
    });
  }
  for (const { firingId, notice, deliveries } of notices) {
    const firing = found.get(firingId);
    // Having heard of a warning is not having heard that it turned critical.
    const isOutdone = notice.severity === 'warn' && firing?.criticalFrom;
    const announces = notice.reason !== 'recovered' && !isOutdone;
    for (const { state, channel, discarded } of deliveries) {
      if (announces) firing?.deliveries.push(state);
      const isLapse = announces ? state !== 'sent' && state !== 'suppressed' : state === 'failed';
      if (isLapse && channel && !discarded) firing?.lapses.push({ channel, state });
    }
  }
  return [...found.values()];
}

/** Gives an open firing the change that its series is in, whose figures are the latest. */
function withLastingChange(firings: Firing[], { change }: SeriesRecord): Firing[] {
  const last = firings.at(-1);
  if (!change || !last || last.to !== undefined) return firings;
  return firings.with(-1, { ...last, change: { ...change, lasts: true } });
}

const keptFirings = new Memo<Firing[]>();

/** Loads what the inbox needs to judge the window that starts at `sinceOf` for each series. */
async function loadLedgers(
  store: Store,
  sinceOf: (series: SeriesRecord) => number,
  firingsIn: (ledger: Ledger) => Firing[],
): Promise<Ledger[]> {
  const { history } = store;
  const starts = new Map(store.all('series').map((series) => [series.id, sinceOf(series)]));
  const holdAll = (collection: 'firings' | 'spells'): Promise<unknown> =>
    Promise.all([...starts].map(([id, since]) => history.hold(collection, id, since)));
  await Promise.all([holdAll('firings'), holdAll('spells')]);

  // A firing in the window may have begun, and been told, long before it.
  const earliest = new Map<string, number>();
  const isShown = (firing: FiringRecord): boolean =>
    isInWindow(firing, starts.get(firing.seriesId) ?? Infinity);
  for (const { seriesId, fromTime } of history.held('firings').filter(isShown))
    earliest.set(seriesId, Math.min(fromTime, earliest.get(seriesId) ?? Infinity));
  await Promise.all([...earliest].map(([id, from]) => history.hold('notices', id, from)));

  // Whether a rule keeps returning is judged on a week. For one that fires often, a day settles it.
  for (const earlierMs of [DAY_MS, RETURNS_WITHIN_MS]) {
    const unsettled = heldLedgers(history).filter((ledger) => {
      const [firings, since] = [firingsIn(ledger), starts.get(ledger.seriesId) ?? Infinity];
      return (
        firings.some((one) => isInWindow(one, since) && isMaterial(one)) && !keepsReturning(firings)
      );
    });
    await Promise.all(
      unsettled.map(({ seriesId }) =>
        history.hold('firings', seriesId, (earliest.get(seriesId) ?? Infinity) - earlierMs),
      ),
    );
  }
  return heldLedgers(history);
}

/** Assesses the stored firings of the last `windowMs` of the data. It reads no episodes. */
export async function assessLive(workspace: Workspace, windowMs: number): Promise<Assessment[]> {
  const { store } = workspace;
  const ends = endsOf(store);
  const rules = new Map(store.all('datasets').map(({ id }) => [id, savedRules(store, id)]));
  const ruleOf = ({ ruleId, seriesId }: Ledger): Rule | undefined =>
    rules.get(store.get('series', seriesId)?.datasetId ?? '')?.find(({ id }) => id === ruleId)
      ?.rule;
  const firingsIn = (ledger: Ledger): Firing[] => {
    const rule = ruleOf(ledger);
    const inputs = [ledger.notices, ...BEHAVIOUR.map((field) => rule?.[field])];
    return keptFirings.of(ledger.firings, inputs, () => firingsOf(ledger, rule));
  };
  const ledgers = await loadLedgers(
    store,
    ({ times, datasetId }) => (times ? ends.get(datasetId)! - windowMs : -Infinity),
    firingsIn,
  );
  const outages = new Map<string, Firing[]>();
  for (const ledger of ledgers) {
    const own = firingsIn(ledger).filter(({ grounds }) => grounds === 'outage');
    outages.set(ledger.seriesId, own.concat(outages.get(ledger.seriesId) ?? []));
  }
  const assessLedger = async (ledger: Ledger): Promise<Assessment[]> => {
    const { ruleId, seriesId } = ledger;
    const series = store.get('series', seriesId);
    if (!series) return [];
    const rule = ruleOf(ledger);
    const firings = firingsIn(ledger);
    const blind = ledger.phases.filter(
      (phase) => phase.kind === 'blind' && !isExplained(phase, outages.get(seriesId)!),
    );
    // Episodes without times count as of their arrival, which only these records keep.
    const arrivals = [firings.at(-1), blind.at(-1)].map(
      (last) => last?.toTime ?? last?.fromTime ?? 0,
    );
    const end = (series.times && ends.get(series.datasetId)) ?? Math.max(...arrivals);
    const mark = markOn(store, 'acknowledged', seriesId, ruleId);
    const history: RuleHistory = {
      ...subjectOf(workspace, ruleId, rule, series),
      since: end - windowMs,
      firings: await withSuiteEvent(store, ruleId, series, withLastingChange(firings, series)),
      blind,
      handled: mark && {
        as: mark.kind === 'addressed' ? 'addressed' : 'acknowledged',
        through: mark.through,
      },
      knownThrough: markOn(store, 'known', seriesId, ruleId)?.through,
    };
    return [assess(history)];
  };
  return (await Promise.all(ledgers.map(assessLedger))).flat();
}

export async function assessReplayed(
  workspace: Workspace,
  datasetId: string,
  windowMs: number,
): Promise<Assessment[]> {
  const { store } = workspace;
  const end = endsOf(store).get(datasetId);
  const assessments: Assessment[] = [];
  const replays = replaysOn(workspace, datasetId, savedRules(store, datasetId));
  for await (const { record, series, frame, replay } of replays) {
    const since = series.times ? end! - windowMs : -Infinity;
    const firings = replayedFirings(compileRule(record.rule), frame, replay, since);
    const last = firings.at(-1);
    const sentence = last?.grounds === 'change' && (await recordedChange(store, series, last));
    if (sentence) last.change = { sentence, lasts: false };
    assessments.push(
      assess({
        ...subjectOf(workspace, record.id, record.rule, series),
        latest: frame.episodes.length,
        since,
        firings: await withSuiteEvent(store, record.id, series, withLastingChange(firings, series)),
        blind: [],
      }),
    );
  }
  return assessments;
}
