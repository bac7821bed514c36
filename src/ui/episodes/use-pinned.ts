import type { Axis, Spot } from '../../core/episodes/axis';
import type { Row, SeriesInfo } from '../../workspace/series';
import type { WorkerApi } from '../../worker/client';
import { setParams, useAddress } from '../shell/address';
import { useQuery } from '../data/use-query';
import { useTask } from '../data/use-task';
import type { Zoom } from './use-zoom';

interface Pinned {
  row: Row | undefined;
  positionOn: (axis: Axis) => number | undefined;
  pick: (spot: Spot) => void;
  step: (direction: 1 | -1) => void;
  clear: () => void;
}

/** The episode that the address singles out. `locate` finds the one that a click means. */
export function usePinned(
  { id: seriesId, length }: SeriesInfo,
  zoom: Zoom,
  locate: (api: WorkerApi, spot: Spot) => Promise<Row>,
): Pinned {
  const { run } = useTask();
  const episode = Math.floor(Number(useAddress().params.episode));
  const isPinned = episode >= 1 && episode <= length;
  const row = useQuery(isPinned ? episode : undefined, (api) =>
    api.episodes.row(seriesId, episode),
  ).data;
  const pin = (next?: number): void => setParams({ episode: next }, 'replace');
  const pick = (spot: Spot): void =>
    void run((api) => locate(api, spot)).then((found) => found && pin(found.value.episode));
  return {
    row,
    positionOn: (axis) => row && (axis === 'time' ? Number(row.values.time) : row.episode),
    pick,
    step: (direction) =>
      isPinned
        ? pin(Math.min(length, Math.max(1, episode + direction)))
        : pick({ x: direction > 0 ? zoom.range.from : zoom.range.to, radius: 0 }),
    clear: () => pin(),
  };
}
