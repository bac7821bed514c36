import { FULL_SCALE } from './fields';
import { concernOf, type QualifiedCi } from './shares';

interface Latest extends Partial<QualifiedCi> {
  fault: boolean;
  ghost: boolean;
}

function badness(latest: Latest): number {
  return concernOf(latest) + (latest.fault || latest.ghost ? FULL_SCALE + 1 : 0);
}

/** By the latest episode: faults and ghosts, then the highest CI that was assessed. */
export function worstFirst<Series extends { latest: Latest }>(series: readonly Series[]): Series[] {
  return series.toSorted((a, b) => badness(b.latest) - badness(a.latest));
}
