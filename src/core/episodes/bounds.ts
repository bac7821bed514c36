import { positionOf, spanOf, type Axis, type Range } from './axis';
import { isTimed, type Episodes } from './columns';

/** Where the episodes within a range lie on each axis. */
export interface Bounds {
  /** How many episodes lie within the range. Without any, the bounds are those of its neighbours. */
  episodes: number;
  episode: Range;
  /** The range of times is absent unless every series has a time axis. */
  time?: Range;
}

export function boundsOf(
  series: readonly Episodes[],
  axis: Axis,
  range: Range | undefined,
): Bounds {
  const parts = series.map((episodes) => ({ episodes, ...spanOf(episodes, axis, range) }));
  const filled = parts.filter(({ start, end }) => end > start);
  const bounded =
    filled.length > 0
      ? filled
      : parts.map(({ episodes, start }) => ({
          episodes,
          start: Math.max(0, start - 1),
          end: Math.min(episodes.length, start + 1),
        }));
  const rangeOn = (on: Axis): Range => ({
    from: Math.min(...bounded.map(({ episodes, start }) => positionOf(episodes, on)(start))),
    to: Math.max(...bounded.map(({ episodes, end }) => positionOf(episodes, on)(end - 1))),
  });
  return {
    episodes: filled.reduce((sum, { start, end }) => sum + end - start, 0),
    episode: rangeOn('episode'),
    time: series.every(isTimed) ? rangeOn('time') : undefined,
  };
}
