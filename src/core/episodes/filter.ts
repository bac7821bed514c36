import { BANDS, stepAtMost, type BandId } from './bands';
import type { Episodes, Span } from './columns';

/** Keeps the episodes whose value in `column` lies within the bounds, or is missing. */
export type EpisodeFilter =
  { column: string; lowest?: number; highest?: number } | { column: string; missing: true };

export function bandFilter(id: BandId): EpisodeFilter {
  const { above, upTo } = BANDS.find((band) => band.id === id)!;
  return {
    column: 'ci_out',
    lowest: above > 0 ? stepAtMost(above) + 1 : 0,
    highest: stepAtMost(upTo),
  };
}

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

function matcherFor(
  episodes: Episodes,
  filter: EpisodeFilter | undefined,
): (index: number) => boolean {
  if (!filter) return () => true;
  const column = episodes.columns.get(filter.column);
  if ('missing' in filter) return (index) => !column || Number.isNaN(column[index]);
  const { lowest = -Infinity, highest = Infinity } = filter;
  return column ? (index) => column[index]! >= lowest && column[index]! <= highest : () => false;
}
