import { bandOf } from './bands';
import { FULL_SCALE } from './fields';
import { concernOf, type QualifiedCi } from './shares';

interface Latest extends Partial<QualifiedCi> {
  fault: boolean;
  ghost: boolean;
  suspect?: boolean;
}

interface Ranked {
  latest: Latest;
  change?: object;
}

function badness({ latest, change }: Ranked): number {
  const isMarked = latest.fault || latest.ghost || latest.suspect || change;
  return concernOf(latest) + (isMarked ? FULL_SCALE + 1 : 0);
}

/** By the latest episode: faults, ghosts, suspects and changes, then the highest CI that was assessed. */
export function worstFirst<Series extends Ranked>(series: readonly Series[]): Series[] {
  return series.toSorted((a, b) => badness(b) - badness(a));
}

/** Whether the answers have changed, or the latest episode is a fault, possibly wrong or known not to be stable. */
export function needsALook(series: Ranked & { hasAnswers?: boolean }): boolean {
  // Imported answers may be to many prompts, and the last row cannot speak for the others.
  if (series.hasAnswers) return series.change !== undefined;
  return bandOf(badness(series)).id !== 'stable';
}
