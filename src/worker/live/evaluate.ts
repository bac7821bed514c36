import { noticesOf } from '../../core/alerts/notices-of';
import { concatenate, valueAt, type Episodes } from '../../core/episodes/columns';
import { TIME } from '../../core/episodes/fields';
import { advance, initialState, keptHistory } from '../../core/rules/engine';
import type { Frame } from '../../core/rules/replay';
import { compileRule, covers, type CompiledRule } from '../../core/rules/rule';
import type { Draft } from '../../io/storage/draft';
import type { WatchRecord } from '../../io/storage/records/firings';
import type { SeriesRecord } from '../../io/storage/records/series';
import type { Store } from '../../io/storage/store';
import { namedSeries } from '../frames';
import { savedRules } from '../rules';
import type { Workspace } from '../workspace';
import { storeFirings } from './firings';
import { storeNotices } from './notices';
import { storeSpells } from './spells';
import { firingId, watchId, type Step } from './step';

/** Episodes that a transaction adds to a live series. */
export interface Arrival {
  series: SeriesRecord;
  before: Episodes;
  added: Episodes;
  /** The start of what the model said, for a single probe. */
  answers?: string[];
}

/** Ends whatever is open. Nothing has recovered, so nobody is told that it has. */
export function stopWatch(store: Store, draft: Draft, watch: WatchRecord, toTime: number): void {
  const end = { to: watch.state.seen + 1, toTime };
  const firing = store.get(
    'firings',
    firingId(watch.ruleId, watch.seriesId, watch.state.firingFrom),
  );
  if (firing) draft.put('firings', { ...firing, ...end, stopped: true });
  for (const id of Object.values(watch.spells)) {
    const spell = store.get('spells', id ?? '');
    if (spell) draft.put('spells', { ...spell, ...end });
  }
  draft.remove('watches', watch.id);
}

/** Only as much history as the rule reads, so the cost ignores the length of the series. */
async function frameOf(
  { store, cache }: Workspace,
  rule: CompiledRule,
  arrival: Arrival,
  together: readonly Arrival[],
): Promise<Frame> {
  const history = keptHistory(rule, { episodes: arrival.before, offset: 0 });
  const others = new Map<string, Frame>();
  for (const { id, name } of namedSeries(store, rule, arrival.series)) {
    const arriving = together.find(({ series }) => series.id === id);
    const episodes = arriving
      ? concatenate([arriving.before, arriving.added])
      : await cache.load(id);
    others.set(name, { episodes, offset: 0 });
  }
  return { ...history, episodes: concatenate([history.episodes, arrival.added]), others };
}

function take(
  step: Step,
  state: WatchRecord['state'],
  watch: WatchRecord | undefined,
  answers?: string[],
): void {
  const { draft, series, record, rule, frame, replay, first, timeOf } = step;
  const raised = noticesOf(rule, series.name, frame, replay);
  storeFirings(
    step,
    new Set(raised.flatMap(({ reason, episode }) => (reason === 'recovered' ? episode : []))),
  );
  storeNotices(step, raised, answers);
  draft.put('watches', {
    id: watchId(record.id, series.id),
    ruleId: record.id,
    seriesId: series.id,
    from: first,
    fromTime: timeOf(first),
    ...watch,
    state,
    spells: storeSpells(step, watch?.spells ?? {}),
  });
}

/** Runs the saved rules on new episodes. What they raise is committed with those, or not at all. */
export async function evaluateLive(
  workspace: Workspace,
  draft: Draft,
  arrivals: readonly Arrival[],
): Promise<void> {
  const { store } = workspace;
  const now = workspace.now();
  for (const arrival of arrivals) {
    const { series, before, added, answers } = arrival;
    const first = before.length + 1;
    const timeOf = (episode: number): number => valueAt(added, TIME, episode - first) ?? now;
    const records = savedRules(store).filter(
      ({ rule }) => rule.enabled !== false && covers(rule, series.name),
    );
    for (const watch of store.all('watches')) {
      const isOrphan =
        watch.seriesId === series.id && !records.some(({ id }) => id === watch.ruleId);
      if (isOrphan) stopWatch(store, draft, watch, timeOf(first));
    }
    for (const record of records) {
      const rule = compileRule(record.rule);
      const watch = store.get('watches', watchId(record.id, series.id));
      const frame = await frameOf(workspace, rule, arrival, arrivals);
      const { state, replay } = advance(rule, watch?.state ?? initialState(before.length), frame);
      take(
        { store, draft, now, series, record, rule, frame, replay, first, timeOf },
        state,
        watch,
        answers,
      );
    }
  }
}
