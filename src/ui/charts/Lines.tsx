import { useId, type ReactNode } from 'react';
import { Curve, useYAxisScale, ZIndexLayer } from 'recharts';
import type { Point } from '../../core/episodes/decimate';
import { envelopeOf } from './envelope';
import { contains, toPixel, type Geometry } from './geometry';

export interface Stroke {
  colour: string;
  width?: number;
  dash?: string;
}

export interface ChartLine extends Stroke {
  id: string;
  points: Point[];
  /** Drawn over the points where those are so crowded that they make an area. */
  means?: Point[];
}

const PIXELS_A_DOT = 14;
// Above recharts' reference areas, below its reference lines.
const LAYER = 300;

// Shorter numbers make a path quicker to write and to parse.
const toTenths = (pixels: number): number => Math.round(pixels * 10) / 10;

/** Every point where there is room; otherwise only those between two gaps, which draw no line. */
function dotsOf(points: Point[], { range, plotWidth }: Geometry): Point[] {
  const sparse = points.length * PIXELS_A_DOT < plotWidth;
  const isGap = (index: number): boolean => (points[index]?.y ?? null) === null;
  return points.filter(
    ({ x }, index) =>
      !isGap(index) && contains(range, x) && (sparse || (isGap(index - 1) && isGap(index + 1))),
  );
}

interface Props {
  lines: ChartLine[];
  stepped: boolean;
  geometry: Geometry;
}

/** Bare curves: recharts' `Line` passes every point through its store, which is far slower. */
export function Lines({ lines, stepped, geometry }: Props): ReactNode {
  const scale = useYAxisScale();
  const clip = useId();
  if (!scale) return null;
  const place = ({ x, y }: Point): Point => ({
    x: toTenths(toPixel(geometry, x)),
    y: y === null ? null : toTenths(scale(y) ?? 0),
  });
  const shared = { className: 'recharts-line-curve', clipPath: `url(#${clip})` };
  const trace = ({ points, means, colour, width = 1.25, dash }: ChartLine): ReactNode => {
    if (means?.length) {
      // Rounding would push some points into the next pixel.
      const { upper, lower } = envelopeOf(
        points.map((point) => ({ x: toPixel(geometry, point.x), y: place(point).y })),
      );
      // The outline is what shows a spike that is one pixel wide.
      return (
        <Curve
          {...shared}
          points={upper}
          baseLine={lower}
          fill={colour}
          fillOpacity={0.16}
          strokeOpacity={0.45}
        />
      );
    }
    // Lows and highs in every pixel make a solid area, which must not hide what is behind it.
    const dense = points.length > geometry.plotWidth * 1.2;
    return (
      <Curve
        {...shared}
        type={stepped ? 'stepAfter' : 'linear'}
        points={points.map(place)}
        strokeWidth={dense ? 1 : width}
        strokeOpacity={dense ? 0.5 : 1}
        strokeDasharray={dense ? undefined : dash}
      />
    );
  };
  return (
    <ZIndexLayer zIndex={LAYER}>
      <clipPath id={clip}>
        <rect x={geometry.left} width={geometry.plotWidth} height="100%" />
      </clipPath>
      <g fill="none" strokeLinejoin="bevel">
        {lines.map((line) => {
          const dots = dotsOf(line.points, geometry).map(place);
          const dotPath = dots.map(({ x, y }) => `M${x.toFixed(1)} ${y?.toFixed(1)}h0`).join('');
          return (
            <g key={line.id} className="recharts-line" stroke={line.colour}>
              {trace(line)}
              {dotPath && <path d={dotPath} strokeWidth={5} strokeLinecap="round" />}
            </g>
          );
        })}
        {lines.map(
          ({ id, means = [], colour, dash }) =>
            means.length > 0 && (
              <Curve
                key={id}
                className="mean-line"
                points={means.map(place)}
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
