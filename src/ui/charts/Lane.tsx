import type { ReactNode } from 'react';
import type { Geometry } from './geometry';

interface Props {
  label: string;
  /** What a pointer over the lane aims at. */
  name?: string;
  /** What it shows, in words. */
  found: string[];
  height: number;
  geometry: Geometry;
  children: ReactNode;
}

export function Lane({
  label,
  name,
  found,
  height,
  geometry: { width, left, plotWidth },
  children,
}: Props): ReactNode {
  return (
    <svg
      className="mark-lane"
      width={width}
      height={height}
      data-line={name}
      role="img"
      aria-label={`${label} in view: ${found.join(', ') || 'none'}`}
    >
      <text x={left - 8} y={height / 2} textAnchor="end" dominantBaseline="central">
        {label}
      </text>
      <path d={`M${left} ${height / 2}h${plotWidth}`} stroke="var(--border)" />
      {children}
    </svg>
  );
}
