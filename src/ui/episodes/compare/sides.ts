/** Keeps the two sides of Compare in the address. */
import type { Span } from '../../../core/episodes/columns';
import type { EpisodeSelection } from '../../../workspace/series';
import { rangeInAddress } from '../../charts/zoom';
import type { Address, Params } from '../../shell/address';

export const SIDES = ['before', 'after'] as const;
export type Side = (typeof SIDES)[number];
export type Sides = Record<Side, EpisodeSelection>;

/** Splits the episodes of `span` in two, if there are two. */
export function halvesOf(seriesId: string, { start, end }: Span): Sides | undefined {
  if (end - start < 2) return undefined;
  const middle = Math.floor((start + 1 + end) / 2);
  return {
    before: { seriesId, axis: 'episode', range: { from: start + 1, to: middle } },
    after: { seriesId, axis: 'episode', range: { from: middle + 1, to: end } },
  };
}

/** A side that names no series is of `ownId`, the one on screen. */
export function sideInAddress(
  params: Address['params'],
  side: Side,
  ownId: string,
): EpisodeSelection | undefined {
  const seriesId = params[`${side}Series`];
  const axis = params[`${side}Axis`];
  const range = rangeInAddress(params[`${side}From`], params[`${side}To`]);
  if (!seriesId && !axis && !range) return undefined;
  return { seriesId: seriesId ?? ownId, axis: axis === 'time' ? 'time' : 'episode', range };
}

/** Without `sides`, returns the parameters that remove them. */
export function paramsOfSides(sides: Sides | undefined, ownId: string): Params {
  return Object.fromEntries(
    SIDES.flatMap((side): [string, Params[string]][] => {
      const { seriesId, axis, range } = sides?.[side] ?? {};
      return [
        [`${side}Series`, seriesId === ownId ? undefined : seriesId],
        [`${side}Axis`, axis],
        [`${side}From`, range?.from],
        [`${side}To`, range?.to],
      ];
    }),
  );
}
