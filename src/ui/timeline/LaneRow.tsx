import { useMemo, type ReactNode } from 'react';
import type { LaneView } from '../../workspace/timeline';
import { toPixel, type Geometry } from '../charts/geometry';
import { STATE_HEIGHT, STATE_KINDS, STATE_LOOKS, StateBoxes } from '../charts/StateLane';

/** In pixels either side: a series of one episode has no length of its own. */
const LONE_EPISODE = 6;

interface Props {
  lane: LaneView;
  geometry: Geometry;
  /** To the series' charts. */
  link: string;
}

export function LaneRow({
  lane: { rule, series, remark, extent, marks },
  geometry,
  link,
}: Props): ReactNode {
  const { width, left, plotWidth, range } = geometry;
  const seen = { from: Math.max(extent.from, range.from), to: Math.min(extent.to, range.to) };
  const spread = extent.from === extent.to ? LONE_EPISODE : 0;
  const [start, end] = [toPixel(geometry, seen.from) - spread, toPixel(geometry, seen.to) + spread];
  const kinds = useMemo(() => STATE_KINDS.filter((kind) => marks[kind].length > 0), [marks]);
  const found = kinds.map((kind) => STATE_LOOKS[kind].label).join(', ') || 'none';
  const boxes = useMemo(
    () =>
      kinds.map((kind) => (
        <StateBoxes
          key={kind}
          kind={kind}
          spans={marks[kind].map(({ from, to }) => [
            toPixel(geometry, from) - spread,
            toPixel(geometry, to) + spread,
          ])}
        />
      )),
    [kinds, marks, geometry, spread],
  );
  return (
    <>
      {/* The frame would take a press for the start of a drag, and the link would get no click. */}
      <div
        className="lane-name"
        style={{ width: left }}
        onPointerDown={(event) => event.stopPropagation()}
        onPointerMove={(event) => event.stopPropagation()}
      >
        <span className="truncate" title={rule}>
          {rule}
        </span>
        <a className="truncate muted small" href={link} title={series}>
          {series}
        </a>
      </div>
      <svg
        width={width}
        height={STATE_HEIGHT}
        role="img"
        aria-label={`${rule} on ${series}, in view: ${found}`}
      >
        {!remark && seen.to >= seen.from && (
          <path d={`M${start} ${STATE_HEIGHT / 2}H${end}`} stroke="var(--border-strong)" />
        )}
        {boxes}
      </svg>
      {remark && (
        <p className="lane-remark muted small truncate" style={{ left, maxWidth: plotWidth }}>
          {remark}
        </p>
      )}
    </>
  );
}
