import { groupIntoEvents, type Membership } from '../../core/alerts/events';
import { digest } from '../../core/probes/identity';
import { firingId, type RuleStep } from './step';

/** The event that the suite has open on this model, or that ended in this run, or else the run's own. */
function eventOfSuite({ store, suiteSeriesId, suiteRunId }: RuleStep): string {
  const open = store.history
    .current('firings')
    .find((firing) => suiteSeriesId !== undefined && firing.suiteSeriesId === suiteSeriesId);
  const ended = store.all('watches').find(({ ended }) => ended?.suiteRunId === suiteRunId)?.ended;
  return open?.event ?? ended?.event ?? digest([suiteRunId]);
}

/**
 * The episode at which an event began, counted on the step's series. A suite's series all gain an
 * episode a run, so the age of a firing on one holds for the others.
 */
function startOf({ store, series, first }: RuleStep, { event, began }: Membership): number {
  let start = began;
  for (const firing of store.history.current('firings')) {
    if (firing.event !== event || firing.seriesId === series.id) continue;
    const age = (store.get('series', firing.seriesId)?.length ?? 0) - (firing.began ?? firing.from);
    // That series may not have had this run yet, which errs by one run towards silence.
    start = Math.min(start, first - age);
  }
  return start;
}

/** Finds the event of each firing that the rules' steps on one series hold, by the firing's id. */
export function eventsOf(steps: readonly RuleStep[]): Map<string, Membership> {
  const firings = steps.flatMap(({ store, record, series, replay: { firings } }) =>
    Array.from({ length: firings.length }, (_, at) => {
      const from = firings.firingFrom[at]!;
      const id = firingId(record.id, series.id, from);
      const { event, began } = store.history.getCurrent('firings', id) ?? {};
      return { id, from, to: firings.resolvedAt[at] || undefined, event, began };
    }),
  );
  const step = steps[0]!;
  const events = groupIntoEvents(firings, (from) =>
    step.suiteRunId ? eventOfSuite(step) : digest([step.series.id, from, step.timeOf(from)]),
  );
  return new Map(
    events.map((one, at) => [
      firings[at]!.id,
      step.suiteRunId ? { ...one, began: startOf(step, one) } : one,
    ]),
  );
}
