/**
 * A comparison can take minutes, and the banner, the grid, each page and the report all ask for it.
 * They share one piece of work, and its result is kept until the answers themselves change.
 */
import { keepRecent } from '../../core/keep-recent';
import { digest } from '../../core/probes/identity';
import type { Progress, Task } from '../../core/task';
import { pacer } from '../pacing';
import type { Workspace } from '../workspace';
import { decide, type Decided } from './decide';
import { readSide, seriesOfSide, type StoredSide } from './sides';

const MOST_KEPT = 24;

export type SideIds = readonly [before: string, after: string];

interface Result {
  /** While these are identical, the sides need not even be read. */
  stamps: unknown[];
  /** A digest of all that went into the comparison. */
  contents: string;
  decided: Decided;
}

interface Work {
  outcome: Promise<Decided>;
  controller: AbortController;
  callers: Set<Task>;
}

interface Shelf {
  results: Map<string, Result>;
  works: Map<string, Work>;
}

const shelves = new WeakMap<Workspace, Shelf>();

async function digestOf({ rows, ...rest }: StoredSide, pace: () => Promise<void>): Promise<string> {
  let sum = digest([rest]);
  for (const row of rows) {
    await pace();
    sum = digest([sum, row]);
  }
  return sum;
}

async function refresh(
  workspace: Workspace,
  ids: SideIds,
  kept: Result | undefined,
  task: Task,
): Promise<Result> {
  const { store, models } = workspace;
  const installed = JSON.stringify(models?.store.installed);
  // A run's blob can be rewritten without its record, so any commit may have changed it.
  const stamps = ids.flatMap((id): unknown[] => {
    const series = seriesOfSide(store, id);
    return series ? [series, store.get('datasets', series.datasetId)] : [store.revision];
  });
  stamps.push(installed);
  if (kept?.stamps.every((stamp, index) => stamp === stamps[index])) return kept;

  const pace = pacer(task.signal);
  task.report({ label: 'Reading the answers' });
  const before = await readSide(workspace, ids[0], pace);
  const after = await readSide(workspace, ids[1], pace);
  const contents = [await digestOf(before, pace), await digestOf(after, pace), installed].join();
  if (kept?.contents === contents) return { ...kept, stamps };
  return { stamps, contents, decided: await decide(workspace, [before, after], task) };
}

function start(workspace: Workspace, ids: SideIds, { results, works }: Shelf, first: Task): Work {
  const key = JSON.stringify(ids);
  const [controller, callers] = [new AbortController(), new Set([first])];
  const report = (update: Progress): void => callers.forEach((caller) => caller.report(update));
  const outcome = refresh(workspace, ids, results.get(key), { signal: controller.signal, report })
    .then((result) => {
      keepRecent(results, key, result, MOST_KEPT);
      return result.decided;
    })
    .finally(() => works.get(key) === work && works.delete(key));
  const work: Work = { outcome, controller, callers };
  works.set(key, work);
  return work;
}

/** Returns what the last comparison of these sides came to, and starts no work. */
export function lastComparisonOf(workspace: Workspace, ids: SideIds): Decided | undefined {
  return shelves.get(workspace)?.results.get(JSON.stringify(ids))?.decided;
}

/** A caller that cancels leaves at once. The work stops when the last one has left. */
export async function comparisonOf(
  workspace: Workspace,
  ids: SideIds,
  task: Task,
): Promise<Decided> {
  const { signal } = task;
  signal.throwIfAborted();
  const shelf: Shelf = shelves.get(workspace) ?? { results: new Map(), works: new Map() };
  shelves.set(workspace, shelf);
  const running = shelf.works.get(JSON.stringify(ids));
  const { outcome, controller, callers } =
    running && !running.controller.signal.aborted ? running : start(workspace, ids, shelf, task);
  callers.add(task);
  return new Promise((resolve, reject) => {
    const leave = (): void => {
      callers.delete(task);
      if (callers.size === 0) controller.abort();
      reject(signal.reason as Error);
    };
    signal.addEventListener('abort', leave);
    if (signal.aborted) leave();
    void outcome.then(resolve, reject).finally(() => signal.removeEventListener('abort', leave));
  });
}
