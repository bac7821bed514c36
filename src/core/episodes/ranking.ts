import { BANDS } from './bands';
import { FULL_SCALE } from './fields';

interface Latest {
  ci?: number;
  fault: boolean;
  ghost: boolean;
}

// Having no CI is not known to be healthy, so it comes before Stable.
const WITHOUT_CI = BANDS[0].upTo * FULL_SCALE;

function badness({ ci = WITHOUT_CI, fault, ghost }: Latest): number {
  return ci + (fault || ghost ? FULL_SCALE + 1 : 0);
}

/** By the latest episode: faults and ghosts, then the highest CI. */
export function worstFirst<Series extends { latest: Latest }>(series: readonly Series[]): Series[] {
  return series.toSorted((a, b) => badness(b.latest) - badness(a.latest));
}
