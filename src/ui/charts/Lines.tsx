import { useId, type ReactNode, type SVGProps } from 'react';
import { useYAxisScale, ZIndexLayer } from 'recharts';
import type { Point } from '../../core/episodes/decimate';
import { contains, toPixel, type Geometry } from './geometry';
import { dotsPath, envelopePath, linePath } from './paths';

export interface Stroke {
  colour: string;
  width?: number;
  dash?: string;
  /** The outline of a point, as relative path data. Without one it is a dot. */
  mark?: string;
}

export interface ChartLine extends Stroke {
  id: string;
  points: Point[];
  /** Drawn over the points where those are so crowded that they make an area. */
  means?: Point[];
  /** Whether the points are of different things, which no line should join. */
  apart?: boolean;
}

const PIXELS_A_DOT = 14;
// Above recharts' reference areas, below its reference lines.
const LAYER = 300;

/** Every point where there is room; otherwise only those between two gaps, which draw no line. */
function dotsOf({ points, apart }: ChartLine, { range, plotWidth }: Geometry): Point[] {
  const sparse = apart || points.length * PIXELS_A_DOT < plotWidth;
  const isGap = (index: number): boolean => (points[index]?.y ?? null) === null;
  return points.filter(
    ({ x }, index) =>
      !isGap(index) && contains(range, x) && (sparse || (isGap(index - 1) && isGap(index + 1))),
  );
}

export function Dots({ placed, mark }: { placed: Point[]; mark?: string }): ReactNode {
  const d = dotsPath(placed, mark);
  return d && <path d={d} fill="none" strokeWidth={mark ? 1.5 : 5} strokeLinecap="round" />;
}

interface Props {
  lines: ChartLine[];
  stepped: boolean;
  geometry: Geometry;
}

/** Bare paths: recharts' `Line` passes every point through its store, which is far slower. */
export function Lines({ lines, stepped, geometry }: Props): ReactNode {
  const scale = useYAxisScale();
  const clip = useId();
  if (!scale) return null;
  const place = (points: Point[]): Point[] =>
    points.map(({ x, y }) => ({ x: toPixel(geometry, x), y: y === null ? null : (scale(y) ?? 0) }));
  const look = ({
    points,
    means,
    colour,
    width = 1.25,
    dash,
  }: ChartLine): SVGProps<SVGPathElement> => {
    // The outline is what shows a spike that is one pixel wide.
    if (means?.length)
      return {
        d: envelopePath(place(points)),
        fill: colour,
        fillOpacity: 0.16,
        strokeOpacity: 0.45,
      };
    const d = linePath(place(points), stepped);
    // Lows and highs in every pixel make a solid area, which must not hide what is behind it.
    if (points.length > geometry.plotWidth * 1.2) return { d, strokeOpacity: 0.5 };
    return { d, strokeWidth: width, strokeDasharray: dash };
  };
  const drawn = lines.filter(({ points }) => points.length > 0);
  return (
    <ZIndexLayer zIndex={LAYER}>
      <clipPath id={clip}>
        <rect x={geometry.left} width={geometry.plotWidth} height="100%" />
      </clipPath>
      <g fill="none" strokeLinejoin="bevel">
        {drawn.map((line) => {
          // Points that make an area are too many for dots.
          const apart = line.apart && !line.means?.length;
          const dots = place(dotsOf({ ...line, apart }, geometry));
          return (
            <g key={line.id} className="recharts-line" stroke={line.colour}>
              {!apart && (
                <path className="recharts-line-curve" clipPath={`url(#${clip})`} {...look(line)} />
              )}
              <Dots placed={dots} mark={line.mark} />
            </g>
          );
        })}
        {drawn.map(
          ({ id, means = [], colour, dash }) =>
            means.length > 0 && (
              <path
                key={id}
                d={linePath(place(means))}
                stroke={colour}
                strokeWidth={1.75}
                strokeDasharray={dash}
              />
            ),
        )}
      </g>
    </ZIndexLayer>
  );
}
