import type { ReactNode } from 'react';
import { capitalised } from '../../core/text';
import { useNoun } from '../data/episode-noun';
import { withZone } from '../kit/time';
import { toPixel, type Geometry } from './geometry';
import { ticksFor } from './ticks';

const PIXELS_A_TICK = 84;
const HALF_A_DIGIT = 3.5;

export function AxisRow({ geometry }: { geometry: Geometry }): ReactNode {
  const noun = useNoun();
  const { axis, range, width, left, plotWidth } = geometry;
  return (
    <svg className="axis-row" width={width} height={38} aria-hidden>
      <path d={`M${left} 0.5h${plotWidth}`} stroke="var(--border-strong)" />
      {ticksFor(axis, range, Math.max(2, plotWidth / PIXELS_A_TICK)).map(({ x, label }) => (
        <g key={x} transform={`translate(${toPixel(geometry, x)})`}>
          <path d="M0 0v4" stroke="var(--border-strong)" />
          <text
            y={17}
            textAnchor={
              toPixel(geometry, x) + label.length * HALF_A_DIGIT > width ? 'end' : 'middle'
            }
          >
            {label}
          </text>
        </g>
      ))}
      <text x={left + plotWidth / 2} y={35} textAnchor="middle">
        {axis === 'time' ? withZone('Time') : capitalised(noun)}
      </text>
    </svg>
  );
}
