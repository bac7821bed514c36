import { memo, type ReactNode } from 'react';
import type { ChartMark } from '../../core/episodes/decimate';
import { WORDS } from '../../core/episodes/words';
import { toPixel, type Geometry } from './geometry';
import { Lane } from './Lane';

const RING = 'm-2.5 0a2.5 2.5 0 1 0 5 0a2.5 2.5 0 1 0-5 0';

/** Each kind has a shape of its own, drawn from its centre, so that colour never stands alone. */
const GLYPHS = {
  warn: { label: 'Warning', tone: 'warn', path: 'm0-3 3 6h-6z', filled: true },
  critical: {
    label: 'Critical',
    tone: 'critical',
    path: 'm0-4.5 3 4.5-3 4.5-3-4.5z',
    filled: true,
  },
  suspect: { label: WORDS.suspect, tone: 'warn', path: RING, filled: false },
  ghost: { label: WORDS.ghost, tone: 'critical', path: RING, filled: true },
  served: {
    label: 'Served model or fingerprint changed',
    tone: 'accent',
    path: 'm-3-3h6v6h-6z',
    filled: false,
  },
  fault: { label: WORDS.fault, tone: 'critical', path: 'm-2.5-2.5 5 5m0-5-5 5', filled: false },
};

export type MarkKind = keyof typeof GLYPHS;

const HEIGHT = 16;

function Glyphs({ kind, at }: { kind: MarkKind; at: number[] }): ReactNode {
  const { tone, path, filled } = GLYPHS[kind];
  const d = at.map((pixel) => `M${pixel.toFixed(1)} ${HEIGHT / 2}${path}`).join('');
  return <path className={filled ? 'glyph filled' : 'glyph'} data-tone={tone} d={d} />;
}

export function MarkKey({ kind }: { kind: MarkKind }): ReactNode {
  return (
    <span className="legend-item">
      <svg width={10} height={HEIGHT} aria-hidden>
        <Glyphs kind={kind} at={[5]} />
      </svg>
      {GLYPHS[kind].label}
    </span>
  );
}

interface Props {
  label: string;
  /** What a pointer over the lane aims at. */
  name: string;
  marks: ChartMark<MarkKind>[];
  geometry: Geometry;
}

export const MarkLane = memo(function MarkLane({ label, name, marks, geometry }: Props): ReactNode {
  const kinds = [...new Set(marks.map(({ kind }) => kind))];
  return (
    <Lane
      label={label}
      name={name}
      found={kinds.map((kind) => GLYPHS[kind].label)}
      height={HEIGHT}
      geometry={geometry}
    >
      {kinds.map((kind) => (
        <Glyphs
          key={kind}
          kind={kind}
          at={marks.filter((mark) => mark.kind === kind).map(({ x }) => toPixel(geometry, x))}
        />
      ))}
    </Lane>
  );
});
