import { bandOf } from './bands';
import { FULL_SCALE } from './fields';
import { concernOf, type QualifiedCi } from './shares';

interface Latest extends Partial<QualifiedCi> {
  fault: boolean;
  ghost: boolean;
}

interface Ranked {
  latest: Latest;
  change?: object;
}

function badness({ latest, change }: Ranked): number {
  return concernOf(latest) + (latest.fault || latest.ghost || change ? FULL_SCALE + 1 : 0);
}

/** By the latest episode: faults, ghosts and changes, then the highest CI that was assessed. */
export function worstFirst<Series extends Ranked>(series: readonly Series[]): Series[] {
  return series.toSorted((a, b) => badness(b) - badness(a));
}

/** Whether the answers have changed, or the latest episode is a fault, a ghost or known not to be stable. */
export function needsALook(series: Ranked & { hasAnswers?: boolean }): boolean {
  // Imported answers may be to many prompts, and the last row cannot speak for the others.
  if (series.hasAnswers) return series.change !== undefined;
  return bandOf(badness(series)).id !== 'stable';
}
