import { statusOf, type CheckSettings, type Severity } from '../check/threshold-check';
import { positionOf } from './axis';
import type { Episodes } from './columns';
import { marksOf, traceOf, type ChartMark, type Trace, type Viewport } from './decimate';

const BINS_A_MARK = 8;

export interface Marks {
  alerts: ChartMark<Severity>[];
  ghosts: ChartMark<'suspect' | 'ghost'>[];
  faults: ChartMark<'fault'>[];
  served: ChartMark<'served'>[];
}

export function chartLines(
  episodes: Episodes,
  names: string[],
  viewport: Viewport,
): Map<string, Trace> {
  return new Map(
    names.map((name) => {
      const trace = traceOf(episodes, name, viewport);
      // A level is drawn as steps, and has no mean.
      return [name, name === 'al_out' ? { ...trace, means: [] } : trace];
    }),
  );
}

/** `servedChanges` are the numbers of the episodes at which another model or build answered. */
export function chartMarks(
  episodes: Episodes,
  check: CheckSettings,
  servedChanges: number[],
  viewport: Viewport,
): Marks {
  const coarse = { ...viewport, bins: Math.ceil(viewport.bins / BINS_A_MARK) };
  const worst = statusOf(check);
  return {
    alerts: marksOf(episodes, coarse, (topOf) => {
      const status = worst(topOf);
      return status === 'ok' ? undefined : status;
    }),
    ghosts: marksOf(episodes, coarse, (topOf) => {
      if (topOf('ghost_confirmed')) return 'ghost';
      return topOf('ghost_suspect') ? 'suspect' : undefined;
    }),
    served: servedChanges
      .map((episode) => ({
        x: positionOf(episodes, viewport.axis)(episode - 1),
        kind: 'served' as const,
        episode,
      }))
      .filter(({ x }) => x >= viewport.range.from && x <= viewport.range.to),
    faults: marksOf(episodes, coarse, (topOf) => (topOf('fault') ? 'fault' : undefined)),
  };
}
