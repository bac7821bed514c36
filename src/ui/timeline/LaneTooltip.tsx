import type { ReactNode } from 'react';
import type { Spot } from '../../core/episodes/axis';
import { capitalised, formatCount } from '../../core/text';
import type { LaneView } from '../../workspace/timeline';
import type { Geometry } from '../charts/geometry';
import { STATE_KINDS, StateKey } from '../charts/StateLane';
import { Tooltip } from '../charts/Tooltip';
import { useNoun } from '../data/episode-noun';
import { formatTime } from '../kit/time';

/** A mark may be only two pixels wide, so a pointer is given more room than on a line. */
export const REACH = 3;

export function LaneTooltip({
  lane,
  spot,
  geometry,
}: {
  lane: LaneView;
  spot: Spot;
  geometry: Geometry;
}): ReactNode {
  const noun = useNoun();
  const { x, radius } = spot;
  const isNear = ({ from, to }: Geometry['range']): boolean =>
    from <= x + radius * REACH && to >= x - radius * REACH;
  return (
    <Tooltip geometry={geometry} x={x}>
      <strong>{lane.rule}</strong>
      <p>{lane.series}</p>
      <p className="muted figure">
        {geometry.axis === 'time'
          ? formatTime(x)
          : `${capitalised(noun)} ${formatCount(Math.round(x))}`}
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
