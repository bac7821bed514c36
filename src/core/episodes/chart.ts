import { statusOf, type CheckSettings, type Severity } from '../rules/threshold-check';
import type { Episodes } from './columns';
import { decimate, marksOf, type Mark, type Point, type Viewport } from './decimate';
import type { FieldName } from './fields';

const BINS_A_MARK = 8;

export interface Marks {
  alerts: Mark<Severity>[];
  ghosts: Mark<'suspect' | 'ghost'>[];
  faults: Mark<'fault'>[];
}

export function chartLines(
  episodes: Episodes,
  names: string[],
  viewport: Viewport,
): Map<string, Point[]> {
  return new Map(names.map((name) => [name, decimate(episodes, name, viewport)]));
}

export function chartMarks(episodes: Episodes, check: CheckSettings, viewport: Viewport): Marks {
  const coarse = { ...viewport, bins: Math.ceil(viewport.bins / BINS_A_MARK) };
  const worst = statusOf(check);
  const has = (bin: Episodes, flag: FieldName): boolean =>
    bin.columns.get(flag)?.includes(1) ?? false;
  return {
    alerts: marksOf(episodes, coarse, (bin) => {
      const status = worst(bin);
      return status === 'ok' ? undefined : status;
    }),
    ghosts: marksOf(episodes, coarse, (bin) => {
      if (has(bin, 'ghost_confirmed')) return 'ghost';
      return has(bin, 'ghost_suspect') ? 'suspect' : undefined;
    }),
    faults: marksOf(episodes, coarse, (bin) => (has(bin, 'fault') ? 'fault' : undefined)),
  };
}
