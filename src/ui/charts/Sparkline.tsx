import type { ReactNode } from 'react';
import type { Point } from '../../core/episodes/decimate';
import { linePath } from './paths';

const WIDTH = 160;
const HEIGHT = 28;
const INSET = 2;

interface Props {
  points: Point[];
  /** A fixed top, so that rows can be compared. Without it the line fills the height. */
  top?: number;
}

export function Sparkline({ points, top }: Props): ReactNode {
  const values = points.flatMap(({ y }) => y ?? []);
  const [low, high] = top === undefined ? [Math.min(...values), Math.max(...values)] : [0, top];
  const [first, last] = [points[0]?.x ?? 0, points.at(-1)?.x ?? 0];
  const placed = points.map(({ x, y }) => ({
    x: INSET + ((x - first) / (last - first || 1)) * (WIDTH - 2 * INSET),
    y: y === null ? null : HEIGHT - INSET - ((y - low) / (high - low || 1)) * (HEIGHT - 2 * INSET),
  }));
  return (
    <svg
      className="sparkline"
      width={WIDTH}
      height={HEIGHT}
      viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
      preserveAspectRatio="none"
      aria-hidden
    >
      <path d={linePath(placed)} strokeWidth={points.length === 1 ? 4 : 1.25} />
    </svg>
  );
}
