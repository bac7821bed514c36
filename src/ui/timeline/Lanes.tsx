import { useMemo, useState, type ReactNode } from 'react';
import { formatCount } from '../../core/text';
import type { LaneView, Selection, TimelineView } from '../../worker/calls/timeline';
import { ChartFrame, type Spot } from '../charts/ChartFrame';
import type { Geometry } from '../charts/geometry';
import { STATE_KINDS, StateKey } from '../charts/StateLane';
import { Tooltip } from '../charts/Tooltip';
import type { Zoom } from '../episodes/use-zoom';
import { formatTime } from '../kit/format';
import { Notice } from '../kit/Notice';
import { href, setParams } from '../shell/address';
import { useTask } from '../shell/use-task';
import { LaneRow } from './LaneRow';
import { firingParams } from './timeline-address';

const NARROW = 600;
// A mark may be only two pixels wide, so a pointer is given more room than on a line.
const REACH = 3;

/** Names stand beside the lanes where there is room, and else above them. */
export function laneMargins(width: number): Pick<Geometry, 'left' | 'right' | 'plotWidth'> {
  const [left, right] = width < NARROW ? [12, 16] : [Math.min(320, Math.round(width * 0.3)), 20];
  return { left, right, plotWidth: Math.max(1, width - left - right) };
}

const keyOf = ({ ruleId, seriesId }: LaneView): string => `${ruleId} ${seriesId}`;

function Hover({
  lane,
  spot,
  geometry,
}: {
  lane: LaneView;
  spot: Spot;
  geometry: Geometry;
}): ReactNode {
  const { x, radius } = spot;
  const isNear = ({ from, to }: Geometry['range']): boolean =>
    from <= x + radius * REACH && to >= x - radius * REACH;
  return (
    <Tooltip geometry={geometry} x={x}>
      <strong>{lane.rule}</strong>
      <p>{lane.series}</p>
      <p className="muted figure">
        {geometry.axis === 'time'
          ? `${formatTime(x)} UTC`
          : `Episode ${formatCount(Math.round(x))}`}
      </p>
      <div className="legend">
        {STATE_KINDS.filter((kind) => lane.marks[kind].some(isNear)).map((kind) => (
          <StateKey key={kind} kind={kind} />
        ))}
      </div>
      <p>{lane.gaps.find(isNear)?.reason}</p>
    </Tooltip>
  );
}

interface Props {
  view: TimelineView;
  width: number;
  zoom: Zoom;
  selection: Selection;
}

export function Lanes({ view: { viewport, lanes }, width, zoom, selection }: Props): ReactNode {
  const { axis, range } = viewport;
  const geometry = useMemo(
    () => ({ axis, range, width, ...laneMargins(width) }),
    [axis, range, width],
  );
  const [pointed, setPointed] = useState<string>();
  const { run, error } = useTask();
  const lane = lanes.rows.find((one) => keyOf(one) === pointed);

  const pick = ({ x, radius }: Spot): void => {
    if (!lane) return;
    const within = { ...selection, ruleId: lane.ruleId, seriesId: lane.seriesId };
    void run((api) => api.timeline.pick(within, axis, { x, radius: radius * REACH })).then(
      (done) => done?.value && setParams(firingParams(done.value)),
    );
  };
  return (
    <>
      {error && <Notice tone="critical">{error}</Notice>}
      <ChartFrame
        geometry={geometry}
        onRange={zoom.setRange}
        onPick={pick}
        renderHover={(spot) => lane && <Hover lane={lane} spot={spot} geometry={geometry} />}
      >
        <ul className="plain-list lane-rows" aria-label="Lanes" data-narrow={width < NARROW}>
          {lanes.rows.map((one) => (
            <li key={keyOf(one)} onPointerEnter={() => setPointed(keyOf(one))}>
              <LaneRow
                lane={one}
                geometry={geometry}
                link={href('episodes', { series: one.seriesId, axis, ...zoom.chosen })}
              />
            </li>
          ))}
        </ul>
      </ChartFrame>
    </>
  );
}
