import { memo, type ReactNode } from 'react';
import type { Range } from '../../core/episodes/axis';
import { WORDS } from '../../core/episodes/words';
import type { TimelineKind } from '../../core/timeline/lane';
import { toPixel, type Geometry } from './geometry';
import { Lane } from './Lane';

export const STATE_HEIGHT = 18;

/** Each state has a shape of its own, so that colour never stands alone. Later ones lie on top. */
export const STATE_LOOKS: Record<
  TimelineKind,
  { label: string; tone: string; height: number; top?: number; hollow?: boolean }
> = {
  unwatched: { label: 'Unwatched', tone: 'neutral', height: 14 },
  snoozed: { label: 'Snoozed', tone: 'accent', height: 0, top: 1 },
  pending: { label: 'Pending', tone: 'accent', height: 5, hollow: true },
  firing: { label: 'Firing', tone: 'warn', height: 9 },
  critical: { label: 'Critical', tone: 'critical', height: 14 },
  blind: { label: WORDS.blind, tone: 'neutral', height: 6 },
};
export const STATE_KINDS = Object.keys(STATE_LOOKS) as TimelineKind[];

const HATCH = 6;
const HOLLOW = { fillOpacity: 0.12, stroke: 'var(--tone-mark)' };

function hatching([from, to]: [number, number], top: number, height: number): string {
  const strokes = Math.max(1, Math.floor((to - from) / HATCH));
  const stroke = (index: number): string =>
    `M${(from + index * HATCH).toFixed(1)} ${top + height}l${HATCH}-${height}`;
  return Array.from({ length: strokes }, (_, index) => stroke(index)).join('');
}

/** `spans` are in pixels. */
export function StateBoxes({
  kind,
  spans,
  isGrey,
}: {
  kind: TimelineKind;
  spans: [number, number][];
  isGrey?: boolean;
}): ReactNode {
  const { tone, height, hollow, top = (STATE_HEIGHT - height) / 2 } = STATE_LOOKS[kind];
  const draw = ([from, to]: [number, number]): string => {
    if (kind === 'unwatched') return hatching([from, to], top, height);
    const width = Math.max(2, to - from).toFixed(1);
    return `M${from.toFixed(1)} ${top}h${width}${height > 0 ? `v${height}h-${width}z` : ''}`;
  };
  return (
    <path
      className={`state-boxes ${kind}`}
      data-tone={isGrey ? 'neutral' : tone}
      {...(hollow && HOLLOW)}
      d={spans.map(draw).join('')}
    />
  );
}

export function StateKey({ kind }: { kind: TimelineKind }): ReactNode {
  return (
    <span className="legend-item">
      <svg width={12} height={STATE_HEIGHT} aria-hidden>
        <StateBoxes kind={kind} spans={[[0, 12]]} />
      </svg>
      {STATE_LOOKS[kind].label}
    </span>
  );
}

interface Props {
  label: string;
  /** Undefined while they are on their way. */
  segments: (Range & { kind: TimelineKind })[] | undefined;
  /** Greys the lane of a rule that does not really fire, and says what is supposed instead. */
  supposing?: string;
  geometry: Geometry;
}

export const StateLane = memo(function StateLane({
  label,
  segments,
  supposing,
  geometry,
}: Props): ReactNode {
  const { range } = geometry;
  const visible = (segments ?? []).filter(({ from, to }) => to >= range.from && from <= range.to);
  const kinds = STATE_KINDS.filter((kind) => visible.some((one) => one.kind === kind));
  const spansOf = (kind: TimelineKind): [number, number][] =>
    visible
      .filter((one) => one.kind === kind)
      .map(({ from, to }) => [
        toPixel(geometry, Math.max(from, range.from)),
        toPixel(geometry, Math.min(to, range.to)),
      ]);
  return (
    <Lane
      label={label}
      name={`lane ${label}`}
      found={
        segments
          ? kinds.map((kind) => [STATE_LOOKS[kind].label, supposing].join(' ').trim())
          : ['still replaying']
      }
      height={STATE_HEIGHT}
      geometry={geometry}
    >
      {!segments && (
        <text
          className="after-a-moment"
          x={geometry.left + 8}
          y={STATE_HEIGHT / 2}
          dominantBaseline="central"
          stroke="var(--surface)"
          strokeWidth={6}
          paintOrder="stroke"
        >
          Replaying…
        </text>
      )}
      {kinds.map((kind) => (
        <StateBoxes key={kind} kind={kind} spans={spansOf(kind)} isGrey={supposing !== undefined} />
      ))}
    </Lane>
  );
});
