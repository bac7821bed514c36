import type { ReactNode } from 'react';
import { Dots, type Stroke } from './Lines';

export function LineKey({ stroke, children }: { stroke: Stroke; children?: ReactNode }): ReactNode {
  const { colour, dash, mark } = stroke;
  return (
    <span className="legend-item">
      <svg width={mark ? 32 : 18} height={12} stroke={colour} aria-hidden>
        <path d="M0 6h18" strokeWidth={2} strokeDasharray={dash} />
        {mark && <Dots placed={[{ x: 26, y: 6 }]} mark={mark} />}
      </svg>
      {children}
    </span>
  );
}
