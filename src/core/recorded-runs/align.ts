/** Sets the runs of several models side by side. */
import { groupBy } from '../group-by';
import type { RecordedRun } from './split';

type Stamp = Pick<RecordedRun, 'name' | 'time'>;

const isTimed = (runs: readonly Stamp[]): boolean => runs.every(({ time }) => time !== undefined);

/** For each of `runs`, a place of its own in `longest`: the nearest in time, or else the next. */
function placesIn(longest: readonly Stamp[], runs: readonly Stamp[]): number[] {
  if (!isTimed(longest) || !isTimed(runs)) return [...runs.keys()];
  let next = 0;
  return runs.map(({ time }, index) => {
    const distance = (place: number): number => Math.abs(longest[place]!.time! - time!);
    const last = longest.length - (runs.length - index);
    let best = next;
    for (let place = next + 1; place <= last && distance(place) <= distance(best); place++)
      if (distance(place) < distance(best)) best = place;
    next = best + 1;
    return best;
  });
}

/**
 * Takes the runs of each model, and gives the runs of them all, oldest first. Each has a place for
 * every model, which is empty where that model took no part.
 */
export function alignRuns<Run extends Stamp>(
  models: readonly (readonly Run[])[],
): (Run | undefined)[][] {
  // Two files of results, each of another model, are imported together in order to be compared.
  if (models.length > 0 && models.every(({ length }) => length === 1)) return [models.flat()];
  const unnamed = models.map((runs) => runs.filter(({ name }) => name === undefined));
  const longest = unnamed.reduce((a, b) => (b.length > a.length ? b : a), []);
  const members = models.flatMap((runs, model) => {
    const places = placesIn(longest, unnamed[model]!).values();
    return runs.map((run, order) => ({ run, model, order, key: run.name ?? places.next().value }));
  });
  const timed = isTimed(members.map(({ run }) => run));
  return [...groupBy(members, ({ key }) => key).values()]
    .map((group) => {
      const row = new Array<Run | undefined>(models.length).fill(undefined);
      for (const { run, model } of group) row[model] = run;
      return { row, rank: Math.min(...group.map(({ run, order }) => (timed ? run.time! : order))) };
    })
    .sort((a, b) => a.rank - b.rank)
    .map(({ row }) => row);
}
