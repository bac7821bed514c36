import { memo, type ReactNode } from 'react';
import { CartesianGrid, LineChart, ReferenceArea, ReferenceLine, XAxis, YAxis } from 'recharts';
import { BANDS } from '../../core/episodes/bands';
import { CORRECT, FULL_SCALE, isScore } from '../../core/episodes/fields';
import { plainWord } from '../../core/episodes/words';
import { formatPercent } from '../../core/text';
import { PANEL_MARGIN, type Geometry } from './geometry';
import { Lines, type ChartLine } from './Lines';
import { ticksAround } from './ticks';

interface Props {
  /** Read out in place of the picture. */
  label: string;
  /** Decides the vertical scale: scores over their bands, AL as steps, or any number. */
  column: string;
  /** What a pointer over the panel aims at, if not `column`. */
  name?: string;
  /** Whether the values are shares, from 0 to 1. */
  inPercent?: boolean;
  lines: ChartLine[];
  /** Dashed lines across the panel, in the column's own units. */
  thresholds?: number[];
  geometry: Geometry;
  height: number;
}

// recharts draws no reference area on a chart without data.
const ANCHOR = [{ x: 0 }];
const COMPACT = new Intl.NumberFormat('en-US', {
  notation: 'compact',
  maximumSignificantDigits: 4,
});
const TICK_LABELS = {
  score: (score: number) => formatPercent(score / FULL_SCALE, 0),
  share: (share: number) => `${COMPACT.format(share * 100)}%`,
  level: (level: number) => `Level ${level}`,
  number: (value: number) => COMPACT.format(value),
};
type AxisScale = keyof typeof TICK_LABELS;

function scaleOf(column: string): AxisScale {
  return isScore(column) ? 'score' : column === 'al_out' ? 'level' : 'number';
}

/** The first and the last are the ends of the scale. */
export function verticalTicks(
  column: string,
  lines: ChartLine[],
  thresholds: number[] = [],
): number[] {
  const scale = scaleOf(column);
  if (scale === 'score') return [0, ...BANDS.map(({ upTo }) => upTo * FULL_SCALE)];
  if (scale === 'level') return [0, 2, 4];
  const values = lines
    .flatMap(({ points }) => points.flatMap(({ y }) => y ?? []))
    .concat(thresholds);
  // A fitted scale would run past 1, and make 0.98 right look like a collapse.
  if (column === CORRECT && values.every((value) => value >= 0 && value <= 1)) return [0, 0.5, 1];
  return values.some((value) => value !== 0 && value !== 1) ? ticksAround(values) : [0, 1];
}

// Lists come joined, so that a zoom which leaves them equal redraws none of this.
const Backdrop = memo(function Backdrop(props: {
  scale: AxisScale;
  ticks: string;
  thresholds: string;
  left: number;
  right: number;
}): ReactNode {
  const { scale, left, right } = props;
  const numbers = (joined: string): number[] => joined.split(',').filter(Boolean).map(Number);
  const ticks = numbers(props.ticks);
  return (
    <>
      <XAxis hide type="number" dataKey="x" domain={[0, 1]} allowDataOverflow />
      <YAxis
        type="number"
        width={left}
        domain={[ticks[0]!, ticks.at(-1)!]}
        allowDataOverflow
        ticks={ticks}
        tickFormatter={TICK_LABELS[scale]}
        tick={{ fill: 'var(--text-muted)' }}
        axisLine={false}
        tickLine={false}
        interval={0}
      />
      {scale === 'score' ? (
        BANDS.map(({ id, label, above, upTo }) => (
          <ReferenceArea
            key={id}
            y1={above * FULL_SCALE}
            y2={upTo * FULL_SCALE}
            fill={`var(--${id}-soft)`}
            fillOpacity={0.6}
            label={{
              value: plainWord(label),
              position: right > left ? 'right' : 'insideTopRight',
              offset: right > left ? 10 : 4,
              fill: `var(--${id})`,
              className: 'band-label',
            }}
          />
        ))
      ) : (
        <CartesianGrid vertical={false} syncWithTicks stroke="var(--border)" />
      )}
      {[...new Set(numbers(props.thresholds))].map((y) => (
        <ReferenceLine key={y} y={y} stroke="var(--text-muted)" strokeDasharray="4 4" />
      ))}
    </>
  );
});

export const LinePanel = memo(function LinePanel({
  label,
  column,
  name = column,
  inPercent,
  lines,
  thresholds = [],
  geometry,
  height,
}: Props): ReactNode {
  const scale = inPercent ? 'share' : scaleOf(column);
  const { width, left, right } = geometry;
  const ticks = verticalTicks(column, lines, thresholds);
  return (
    <div
      role="img"
      aria-label={label}
      className="line-panel"
      data-line={name}
      data-lowest={ticks[0]}
      data-highest={ticks.at(-1)}
    >
      <LineChart
        data={ANCHOR}
        width={width}
        height={height}
        margin={{ top: PANEL_MARGIN, right, bottom: PANEL_MARGIN, left: 0 }}
        accessibilityLayer={false}
      >
        <Backdrop
          scale={scale}
          ticks={ticks.join()}
          thresholds={thresholds.join()}
          left={left}
          right={right}
        />
        <Lines lines={lines} stepped={scale === 'level'} geometry={geometry} />
      </LineChart>
    </div>
  );
});
