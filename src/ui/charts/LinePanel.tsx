import { memo, type ReactNode } from 'react';
import {
  CartesianGrid,
  Line,
  LineChart,
  ReferenceArea,
  ReferenceLine,
  XAxis,
  YAxis,
} from 'recharts';
import { BANDS } from '../../core/episodes/bands';
import type { Point } from '../../core/episodes/decimate';
import { FULL_SCALE, isScore } from '../../core/episodes/fields';
import { formatPercent } from '../../core/text';
import { contains, type Geometry } from './geometry';

export interface Stroke {
  colour: string;
  width?: number;
  dash?: string;
}

export interface ChartLine extends Stroke {
  id: string;
  points: Point[];
}

interface Props {
  /** Read out in place of the picture. */
  label: string;
  /** Decides the vertical scale: scores over their bands, AL as steps, or any number. */
  column: string;
  lines: ChartLine[];
  /** Dashed lines across the panel, in the column's own units. */
  thresholds?: number[];
  geometry: Geometry;
  height: number;
}

const COMPACT = new Intl.NumberFormat('en-US', {
  notation: 'compact',
  maximumSignificantDigits: 4,
});
const SCALES = {
  score: {
    domain: [0, FULL_SCALE],
    ticks: [0, ...BANDS.map(({ upTo }) => upTo * FULL_SCALE)],
    tickFormatter: (score: number) => formatPercent(score / FULL_SCALE, 0),
  },
  level: { domain: [0, 4], ticks: [0, 2, 4], tickFormatter: (level: number) => `AL${level}` },
  number: {
    domain: ['auto', 'auto'],
    tickCount: 4,
    tickFormatter: (value: number) => COMPACT.format(value),
  },
};
const PIXELS_A_DOT = 14;

/** Every point where there is room; otherwise only those between two gaps, which draw no line. */
function dotsOf(points: Point[], { range, plotWidth }: Geometry): Point[] {
  const sparse = points.length * PIXELS_A_DOT < plotWidth;
  const isGap = (index: number): boolean => (points[index]?.y ?? null) === null;
  return points.filter(
    ({ x }, index) =>
      !isGap(index) && contains(range, x) && (sparse || (isGap(index - 1) && isGap(index + 1))),
  );
}

export const LinePanel = memo(function LinePanel({
  label,
  column,
  lines,
  thresholds = [],
  geometry,
  height,
}: Props): ReactNode {
  const scale = isScore(column) ? 'score' : column === 'al_out' ? 'level' : 'number';
  const { range, width, left, right } = geometry;
  const still = { dataKey: 'y', isAnimationActive: false, activeDot: false } as const;
  return (
    <div role="img" aria-label={label} className="line-panel">
      <LineChart
        width={width}
        height={height}
        margin={{ top: 8, right, bottom: 8, left: 0 }}
        accessibilityLayer={false}
      >
        <XAxis hide type="number" dataKey="x" domain={[range.from, range.to]} allowDataOverflow />
        <YAxis
          type="number"
          width={left}
          tick={{ fill: 'var(--text-muted)' }}
          axisLine={false}
          tickLine={false}
          interval={0}
          {...SCALES[scale]}
        />
        {scale === 'score' ? (
          BANDS.map(({ id, label: value, above, upTo }) => (
            <ReferenceArea
              key={id}
              y1={above * FULL_SCALE}
              y2={upTo * FULL_SCALE}
              fill={`var(--${id}-soft)`}
              fillOpacity={0.6}
              label={{
                value,
                position: right > left ? 'right' : 'insideTopRight',
                offset: right > left ? 10 : 4,
                fill: `var(--${id})`,
                className: 'band-label',
              }}
            />
          ))
        ) : (
          <CartesianGrid vertical={false} stroke="var(--border)" />
        )}
        {[...new Set(thresholds)].map((y) => (
          <ReferenceLine key={y} y={y} stroke="var(--text-muted)" strokeDasharray="4 4" />
        ))}
        {lines.map(({ id, points, colour, width: strokeWidth = 1.25, dash }) => (
          <Line
            key={id}
            {...still}
            data={points}
            type={scale === 'level' ? 'stepAfter' : 'linear'}
            stroke={colour}
            strokeWidth={strokeWidth}
            strokeDasharray={dash}
            strokeLinejoin="bevel"
            dot={false}
          />
        ))}
        {lines.map(({ id, points, colour }) => {
          const dots = dotsOf(points, geometry);
          return (
            dots.length > 0 && (
              <Line
                key={`${id} dots`}
                {...still}
                data={dots}
                stroke="none"
                dot={{ r: 3, fill: colour, stroke: 'var(--surface)', clipDot: false }}
              />
            )
          );
        })}
      </LineChart>
    </div>
  );
});
