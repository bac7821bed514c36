/** What the runs of a suite on one model add up to. */
import type { Episode } from '../episodes/columns';
import { meanScore, type Measurement } from '../episodes/from-scores';
import { correctOf, departedIn, withTarget } from './assessment';
import { isMostlyUnusable, measureRun, runMetrics, sharesOf, type Run } from './run';
import { meanOfKnown, meanShares } from './suite';

/**
 * One column's episode: the mean over its prompts, and how many of them gave no score. A column that
 * was stopped is a fault, since the prompts before the stop cannot speak for the rest.
 */
export function measureSuite(
  runs: readonly Run[],
  wasStopped: boolean = false,
): { measurement: Measurement; metrics: Episode } {
  const measured = runs.map(measureRun);
  const scores = measured.flatMap(({ ci }) => ci ?? []);
  const costs = runs.map(({ samples }) => runMetrics(samples));
  const shares = runs.map(sharesOf);
  const isUnusable = wasStopped || isMostlyUnusable(runs.flatMap(({ samples }) => samples));
  const isFault = isUnusable || scores.length * 2 < runs.length;
  const correct = isUnusable ? undefined : meanOfKnown(runs.map(correctOf));
  const pairShares = meanShares(shares.filter((_, index) => !isFault && !measured[index]!.fault));
  const measurement: Measurement = isFault
    ? { fault: wasStopped ? 'failed' : (measured.find(({ fault }) => fault)?.fault ?? 'unscored') }
    : { ci: meanScore(scores) };
  const departed = meanOfKnown(runs.map(({ drift }) => departedIn(drift)));
  return {
    measurement: withTarget({ measurement, metrics: { correct, ...pairShares } }, departed),
    metrics: {
      correct,
      drift: meanOfKnown(runs.map(({ drift }) => drift?.value)),
      latency_ms: meanOfKnown(costs.map(({ latency_ms }) => latency_ms)),
      tokens: meanOfKnown(costs.map(({ tokens }) => tokens)),
      faulty_prompts: runs.length - scores.length,
      ...pairShares,
      failed: meanOfKnown(shares.map(({ failed }) => failed)),
    },
  };
}
