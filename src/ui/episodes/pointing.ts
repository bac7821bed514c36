import type { Spot } from '../../core/episodes/axis';
import type { Marks } from '../../core/episodes/chart';
import type { WorkerApi } from '../../worker/client';
import type { Row } from '../../workspace/series';

export type Pointing = Parameters<WorkerApi['episodes']['near']>[0];

/** A mark is wider than a line, so a pointer reaches it from this many times as far. */
const MARK_REACH = 3;

/** The episode of the mark under a pointer, if it is over one. */
export function markedAt(marks: Marks | undefined, { x, radius, line }: Spot): number | undefined {
  const lane = (['alerts', 'ghosts', 'faults', 'served'] as const).find(
    (name) => line === `marks ${name}`,
  );
  const distanceOf = (mark: { x: number }): number => Math.abs(mark.x - x);
  return (marks && lane ? marks[lane] : [])
    .filter((mark) => distanceOf(mark) <= MARK_REACH * radius)
    .sort((a, b) => distanceOf(a) - distanceOf(b))[0]?.episode;
}

/** The episode that a pointer means on a series' charts, for both the tooltip and a click. */
export async function locate(api: WorkerApi, pointing: Pointing): Promise<Row & { x: number }> {
  const { seriesId, axis, line } = pointing;
  const episode =
    line === 'lane Rules' ? await api.replay.savedNear(seriesId, axis, pointing) : pointing.episode;
  return api.episodes.near({ ...pointing, episode });
}
