import { useMemo, type ReactNode } from 'react';
import { isScore } from '../../../core/episodes/fields';
import type { Plot } from '../../../core/rules/plot';
import { formatPercent } from '../../../core/text';
import type { PlotData } from '../../../workspace/rules';
import { toPixel, type Geometry } from '../../charts/geometry';
import { LinePanel, verticalTicks } from '../../charts/LinePanel';
import { formatNumber } from '../../kit/format';
import { ThresholdHandle } from './ThresholdHandle';

const HEIGHT = 244;
const STEPS_AT_LEAST = 50;

interface Props {
  data: PlotData;
  plot: Plot;
  geometry: Geometry;
  onThreshold: (threshold: number) => void;
}

function stepFor({ scale, bound }: Plot, extent: number): number {
  const isWhole =
    scale === 'al_out' || (bound?.subject.kind === 'window' && bound.subject.name === 'count');
  return isWhole ? 1 : 10 ** Math.floor(Math.log10(extent / STEPS_AT_LEAST));
}

/** The line that the rule watches, with the incidents behind it and the threshold over it. */
export function ReplayChart({ data, plot, geometry, onThreshold }: Props): ReactNode {
  const { points, scale, expression, incidents } = data;
  const lines = useMemo(() => [{ id: 'subject', points, colour: 'var(--line-1)' }], [points]);
  const ticks = useMemo(() => verticalTicks(scale, lines), [scale, lines]);
  const domain = { from: ticks[0]! / plot.factor, to: ticks.at(-1)! / plot.factor };
  const bound = expression === plot.expression ? plot.bound : undefined;
  const { range } = geometry;
  return (
    <>
      <LinePanel
        label={`${expression} as a line`}
        column={scale}
        lines={lines}
        geometry={geometry}
        height={HEIGHT}
      />
      {incidents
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
      {bound && (
        <ThresholdHandle
          value={bound.threshold}
          label={`${bound.direction === 'above' ? '↑' : '↓'} ${isScore(scale) ? formatPercent(bound.threshold).replace('.0', '') : formatNumber(bound.threshold)}`}
          domain={domain}
          step={stepFor(plot, domain.to - domain.from)}
          geometry={geometry}
          height={HEIGHT}
          onChange={onThreshold}
        />
      )}
    </>
  );
}
