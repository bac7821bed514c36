import { useMemo, type ReactNode } from 'react';
import type { Range } from '../../../core/episodes/axis';
import { isScore } from '../../../core/episodes/fields';
import type { Place } from '../../../core/rules/language/tree';
import type { Drawing, Panel, Threshold } from '../../../core/rules/panels';
import type { DrawnLines, PlotData } from '../../../workspace/rules';
import type { SeriesInfo } from '../../../workspace/series';
import { DrawingKey, formatDrawn, linesOf } from '../../charts/drawings';
import { toPixel, type Geometry } from '../../charts/geometry';
import { LinePanel, verticalTicks } from '../../charts/LinePanel';
import { Badge } from '../../kit/Badge';
import { ThresholdHandle } from './ThresholdHandle';

/** The height of each panel, where there are one, two, or more. */
const HEIGHTS = [244, 164, 128];
const STEPS_AT_LEAST = 50;
const SIGNS = { above: '↑', below: '↓', multiple: '×' };

type OnThreshold = (drawing: Drawing, threshold: Threshold, value: number) => void;

function stepFor({ quantity }: Drawing, { from, to }: Range): number {
  const step = 10 ** Math.floor(Math.log10((to - from) / STEPS_AT_LEAST));
  return quantity === 'whole' ? Math.max(1, step) : step;
}

interface PanelProps {
  series: SeriesInfo;
  drawn: DrawnLines;
  thresholds: Threshold[];
  isAlone: boolean;
  /** Whether a part of the rule that is judged here holds at the explained episode. */
  isCause: boolean;
  geometry: Geometry;
  height: number;
  onThreshold: OnThreshold;
}

function ReplayLine(props: PanelProps): ReactNode {
  const { drawn, thresholds, isAlone, isCause, geometry, height, onThreshold } = props;
  const { drawing } = drawn;
  const { expression, levels, scale, factor } = drawing;
  const lines = useMemo(() => linesOf(drawn), [drawn]);
  const ticks = useMemo(() => verticalTicks(scale, lines), [scale, lines]);
  const domain = { from: ticks[0]! / factor, to: ticks.at(-1)! / factor };
  return (
    <>
      <div className="legend replay-key" style={{ paddingLeft: geometry.left }}>
        <DrawingKey drawn={drawn} series={props.series} />
        {isCause && <Badge tone="accent">Fires on this</Badge>}
      </div>
      <div className="replay-line">
        <LinePanel
          label={`${expression} as a line${levels.map((level) => `, with ${level}`).join('')}`}
          name={expression}
          column={scale}
          inPercent={drawing.quantity === 'share' && !isScore(scale)}
          lines={lines}
          geometry={geometry}
          height={height}
        />
        {thresholds.map((threshold, index) => (
          <ThresholdHandle
            key={index}
            name={
              isAlone
                ? 'Threshold'
                : `Threshold ${thresholds.length > 1 ? `${index + 1} ` : ''}of ${expression}`
            }
            value={threshold.value}
            label={`${SIGNS[threshold.direction]} ${formatDrawn(drawing, threshold.value)}`}
            domain={domain}
            step={stepFor(drawing, domain)}
            geometry={geometry}
            height={height}
            onChange={(value) => onThreshold(drawing, threshold, value)}
          />
        ))}
      </div>
    </>
  );
}

interface Props {
  series: SeriesInfo;
  data: PlotData;
  /** The draft's panels, which may be newer than `data`. */
  panels: Panel[];
  /** Where the parts that fired at the explained episode stand in the condition. */
  causes: Place[];
  geometry: Geometry;
  onThreshold: OnThreshold;
}

/** The lines that the rule watches, with the incidents behind them and their thresholds on top. */
export function ReplayChart({
  series,
  data,
  panels,
  causes,
  geometry,
  onThreshold,
}: Props): ReactNode {
  const { range } = geometry;
  const isFired = ({ from, to }: Place): boolean =>
    causes.some((cause) => from >= cause.from && to <= cause.to);
  return (
    <>
      {data.panels.map((drawn, index) => {
        const panel = panels.find(({ drawing }) => drawing.expression === drawn.drawing.expression);
        return (
          <ReplayLine
            key={index}
            series={series}
            drawn={drawn}
            thresholds={panel?.thresholds ?? []}
            isAlone={panels.flatMap(({ thresholds }) => thresholds).length === 1}
            isCause={panel?.conditions.some(isFired) ?? false}
            geometry={geometry}
            height={HEIGHTS[data.panels.length - 1] ?? HEIGHTS.at(-1)!}
            onThreshold={onThreshold}
          />
        );
      })}
      {data.incidents
        .filter(({ from, to }) => to >= range.from && from <= range.to)
        .map(({ from, to }, index) => {
          const left = toPixel(geometry, Math.max(from, range.from));
          return (
            <div
              key={index}
              className="incident-area"
              style={{ left, width: toPixel(geometry, Math.min(to, range.to)) - left }}
            />
          );
        })}
    </>
  );
}
