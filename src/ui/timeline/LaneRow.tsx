import { useMemo, type ReactNode } from 'react';
import type { LaneView } from '../../worker/calls/timeline';
import { toPixel, type Geometry } from '../charts/geometry';
import { STATE_HEIGHT, STATE_KINDS, STATE_LOOKS, StateBoxes } from '../charts/StateLane';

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
  const start = toPixel(geometry, Math.max(extent.from, range.from));
  const end = toPixel(geometry, Math.min(extent.to, range.to));
  const kinds = useMemo(() => STATE_KINDS.filter((kind) => marks[kind].length > 0), [marks]);
  const found = kinds.map((kind) => STATE_LOOKS[kind].label).join(', ') || 'none';
  const boxes = useMemo(
    () =>
      kinds.map((kind) => (
        <StateBoxes
          key={kind}
          kind={kind}
          spans={marks[kind].map(({ from, to }) => [
            toPixel(geometry, from),
            toPixel(geometry, to),
          ])}
        />
      )),
    [kinds, marks, geometry],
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
        {!remark && end > start && (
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
