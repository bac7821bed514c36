import { bandOf, type BandId } from './bands';
import type { Episodes, Span } from './columns';
import { readShares, standingOf } from './shares';

/**
 * Keeps the episodes whose value in `column` lies within the bounds or is missing, or those that
 * are shown in a band. The band `none` holds the CIs that rest on wording.
 */
export type EpisodeFilter =
  | { column: string; lowest?: number; highest?: number }
  | { column: string; missing: true }
  | { band: BandId | 'none' };

/** The indexes on one page of matches. An offset past the end gives the last page. */
export function filteredPage(
  episodes: Episodes,
  { start, end }: Span,
  filter: EpisodeFilter | undefined,
  wanted: { offset: number; size: number },
): { total: number; offset: number; indexes: number[] } {
  const matches = matcherFor(episodes, filter);
  let total = filter ? 0 : end - start;
  for (let index = start; filter && index < end; index++) total += Number(matches(index));
  const lastPage = Math.max(0, Math.ceil(total / wanted.size) - 1) * wanted.size;
  const offset = Math.min(wanted.offset, lastPage);

  const indexes: number[] = [];
  let skip = filter ? offset : 0;
  for (let index = start + offset - skip; index < end && indexes.length < wanted.size; index++) {
    if (matches(index) && skip-- <= 0) indexes.push(index);
  }
  return { total, offset, indexes };
}

function bandMatcher({ columns }: Episodes, wanted: BandId | 'none'): (index: number) => boolean {
  const [scores, unassessed] = [columns.get('ci_out'), columns.get('unassessed')];
  return (index) => {
    const ci = scores?.[index] ?? NaN;
    if (Number.isNaN(ci)) return false;
    const band = unassessed?.[index]
      ? standingOf({ ci, ...readShares((name) => columns.get(name)?.[index]) }).band
      : bandOf(ci);
    return (band?.id ?? 'none') === wanted;
  };
}

function matcherFor(
  episodes: Episodes,
  filter: EpisodeFilter | undefined,
): (index: number) => boolean {
  if (!filter) return () => true;
  if ('band' in filter) return bandMatcher(episodes, filter.band);
  const column = episodes.columns.get(filter.column);
  if ('missing' in filter) return (index) => !column || Number.isNaN(column[index]);
  const { lowest = -Infinity, highest = Infinity } = filter;
  return column ? (index) => column[index]! >= lowest && column[index]! <= highest : () => false;
}
