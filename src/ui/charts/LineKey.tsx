import type { ReactNode } from 'react';
import type { Stroke } from './Lines';

export function LineKey({ stroke, children }: { stroke: Stroke; children?: ReactNode }): ReactNode {
  return (
    <span className="legend-item">
      <svg width={18} height={8} aria-hidden>
        <path d="M0 4h18" stroke={stroke.colour} strokeWidth={2} strokeDasharray={stroke.dash} />
      </svg>
      {children}
    </span>
  );
}
