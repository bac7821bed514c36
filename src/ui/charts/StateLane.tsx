import { memo, type ReactNode } from 'react';
import type { LaneKind, Segment } from '../../core/rules/lanes';
import { toPixel, type Geometry } from './geometry';
import { Lane } from './Lane';

const HEIGHT = 18;

/** Each state has a height of its own, so that colour never stands alone. */
const LOOKS: Record<LaneKind, { label: string; tone: string; height: number }> = {
  pending: { label: 'Pending', tone: 'accent', height: 2 },
  firing: { label: 'Firing', tone: 'warn', height: 9 },
  critical: { label: 'Critical', tone: 'critical', height: 14 },
  blind: { label: 'Blind', tone: 'neutral', height: 6 },
};

function Boxes({ kind, spans }: { kind: LaneKind; spans: [number, number][] }): ReactNode {
  const { tone, height } = LOOKS[kind];
  const box = ([from, to]: [number, number]): string => {
    const width = Math.max(2, to - from).toFixed(1);
    return `M${from.toFixed(1)} ${(HEIGHT - height) / 2}h${width}v${height}h-${width}z`;
  };
  return <path className="state-boxes" data-tone={tone} d={spans.map(box).join('')} />;
}

export function StateKey({ kind }: { kind: LaneKind }): ReactNode {
  return (
    <span className="legend-item">
      <svg width={12} height={HEIGHT} aria-hidden>
        <Boxes kind={kind} spans={[[0, 12]]} />
      </svg>
      {LOOKS[kind].label}
    </span>
  );
}

interface Props {
  label: string;
  segments: Segment[] | undefined;
  geometry: Geometry;
}

export const StateLane = memo(function StateLane({
  label,
  segments = [],
  geometry,
}: Props): ReactNode {
  const { range } = geometry;
  const visible = segments.filter(({ from, to }) => to >= range.from && from <= range.to);
  const kinds = (Object.keys(LOOKS) as LaneKind[]).filter((kind) =>
    visible.some((one) => one.kind === kind),
  );
  const spansOf = (kind: LaneKind): [number, number][] =>
    visible
      .filter((one) => one.kind === kind)
      .map(({ from, to }) => [
        toPixel(geometry, Math.max(from, range.from)),
        toPixel(geometry, Math.min(to, range.to)),
      ]);
  return (
    <Lane
      label={label}
      found={kinds.map((kind) => LOOKS[kind].label)}
      height={HEIGHT}
      geometry={geometry}
    >
      {kinds.map((kind) => (
        <Boxes key={kind} kind={kind} spans={spansOf(kind)} />
      ))}
    </Lane>
  );
});
