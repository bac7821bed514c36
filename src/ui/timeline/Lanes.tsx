import { useMemo, useState, type ReactNode } from 'react';
import { laneKey } from '../../core/timeline/lane';
import type { TimelineSelection, TimelineView } from '../../workspace/timeline';
import type { Spot } from '../../core/episodes/axis';
import { ChartFrame } from '../charts/ChartFrame';
import type { Geometry } from '../charts/geometry';
import type { Zoom } from '../episodes/use-zoom';
import { Notice } from '../kit/Notice';
import { href, setParams } from '../shell/address';
import { useTask } from '../data/use-task';
import { LaneRow } from './LaneRow';
import { LaneTooltip, REACH } from './LaneTooltip';
import { firingParams } from './timeline-address';

const NARROW = 600;

/** Names stand beside the lanes where there is room, and else above them. */
export function laneMargins(width: number): Pick<Geometry, 'left' | 'right' | 'plotWidth'> {
  const [left, right] = width < NARROW ? [12, 16] : [Math.min(320, Math.round(width * 0.3)), 20];
  return { left, right, plotWidth: Math.max(1, width - left - right) };
}

interface Props {
  view: TimelineView;
  width: number;
  zoom: Zoom;
  selection: TimelineSelection;
}

export function Lanes({ view: { viewport, lanes }, width, zoom, selection }: Props): ReactNode {
  const { axis, range } = viewport;
  const geometry = useMemo(
    () => ({ axis, range, width, ...laneMargins(width) }),
    [axis, range, width],
  );
  const [pointed, setPointed] = useState<string>();
  const { run, error } = useTask();
  const lane = lanes.rows.find((one) => laneKey(one) === pointed);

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
        renderHover={(spot) => lane && <LaneTooltip lane={lane} spot={spot} geometry={geometry} />}
      >
        <ul className="plain-list lane-rows" aria-label="Lanes" data-narrow={width < NARROW}>
          {lanes.rows.map((one) => (
            <li key={laneKey(one)} onPointerEnter={() => setPointed(laneKey(one))}>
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
