import type { Store } from '../../io/storage/store';
import { readLearning } from '../changes';
import { isInChange, type WholeCell } from '../suites';
import type { Chosen } from './choice';

/**
 * Makes the test for a cell that is part of a standing change. An imported series holds all the
 * prompts of its model, so its change marks only the prompts that moved, each from its own start.
 */
export async function unusualIn(
  store: Store,
  { columns }: Chosen,
): Promise<(cell: WholeCell) => boolean> {
  const starts = new Map<string | undefined, Map<string | undefined, number | undefined>>();
  for (const { series } of columns) {
    if (!series.change) continue;
    const { standing, histories } = await readLearning(store, series);
    // If what was learnt is lost, any prompt may be one of the changed ones.
    if (standing.changedCount === 0) continue;
    starts.set(series.id, new Map([...histories].map(([key, one]) => [key, one.changedSince])));
  }
  return (cell) => {
    const own = starts.get(cell.seriesId);
    return own ? (own.get(cell.promptKey) ?? Infinity) <= cell.episode! : isInChange(store, cell);
  };
}
