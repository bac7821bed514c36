import type { Membership } from '../../core/alerts/events';
import { noticesOf } from '../../core/alerts/notices-of';
import { valueAt } from '../../core/episodes/columns';
import { TIME } from '../../core/episodes/fields';
import { advance, initialState } from '../../core/rules/engine/advance';
import { compileRule, covers } from '../../core/rules/rule';
import type { Draft } from '../../io/storage/draft';
import { savedRules } from '../rules';
import type { Workspace } from '../workspace';
import { loadArrivalFrame, type Arrival } from './arrival';
import { eventsOf } from './events';
import { addSecondChange } from './second-change';
import { storeFirings } from './firings';
import { storeNotices } from './notices';
import { labelOf } from '../series';
import { storePhases } from './phases';
import { firingId, watchId, type RuleStep } from './step';
import { stopWatch } from './stop';

async function storeStep(step: RuleStep, events: ReadonlyMap<string, Membership>): Promise<void> {
  const { store, draft, series, record, rule, frame, replay, watch, state, first, timeOf } = step;
  const raised = noticesOf(rule, series.name, frame, replay, labelOf(store, series), step.changeAt);
  addSecondChange(step, raised);
  storeFirings(step, raised, events, await storeNotices(step, raised, events));
  const { suiteRunId } = step;
  const wasOpen = events.get(firingId(record.id, series.id, watch?.state.firingFrom ?? 0));
  const hasEnded = suiteRunId && wasOpen && state.firingFrom === 0;
  draft.put('watches', {
    id: watchId(record.id, series.id),
    ruleId: record.id,
    seriesId: series.id,
    from: first,
    fromTime: timeOf(first),
    ...watch,
    state,
    ended: hasEnded ? { event: wasOpen.event, suiteRunId } : undefined,
    spells: storePhases(step),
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
    const { series, added } = arrival;
    const first = (store.get('series', series.id)?.length ?? 0) + 1;
    const timeOf = (episode: number): number => valueAt(added, TIME, episode - first) ?? now;
    const records = savedRules(store).filter(
      ({ rule }) => rule.enabled !== false && covers(rule, series.name),
    );
    for (const watch of store.all('watches')) {
      const isOrphan =
        watch.seriesId === series.id && !records.some(({ id }) => id === watch.ruleId);
      if (isOrphan) stopWatch(store, draft, watch, timeOf(first));
    }
    const shared = { ...arrival, store, draft, now, first, timeOf };
    const steps: RuleStep[] = [];
    for (const record of records) {
      const rule = compileRule(record.rule);
      const watch = store.get('watches', watchId(record.id, series.id));
      const frame = await loadArrivalFrame(workspace, rule, arrival, arrivals);
      const { state, replay } = advance(rule, watch?.state ?? initialState(first - 1), frame);
      steps.push({ ...shared, record, rule, watch, frame, state, replay });
    }
    const events = eventsOf(steps);
    for (const step of steps) await storeStep(step, events);
  }
}
