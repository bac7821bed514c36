/** The metrics that say how far the CI of some answers can be trusted, and what it then stands for. */
import { bandOf, BANDS, type Band } from './bands';
import { FULL_SCALE } from './fields';

/** Each is from 0 to 1. Only a method that looks for meaning has the first two. */
export type Shares = {
  /** The share of the pairs that were compared by wording alone. */
  unassessed?: number;
  /** The share of the pairs that make contradicting claims. */
  conflict?: number;
  /** The share of the samples that were unusable. */
  failed?: number;
};

export const SHARE_NAMES = ['unassessed', 'conflict', 'failed'] as const;

/** A CI in steps, with the shares that qualify it. */
export interface QualifiedCi extends Pick<Shares, 'unassessed' | 'conflict'> {
  ci: number;
}

/** What may be said of a CI. Without a band it is grey. */
export interface Standing {
  band?: Band;
  label: string;
}

export const NOT_ASSESSED: Standing = { label: 'Not assessed' };
export const PARTLY_ASSESSED: Standing = { label: 'Partly assessed' };

export function restsOnWording({ unassessed = 0 }: Shares): boolean {
  return unassessed > 0.5;
}

/**
 * An unassessed pair may agree or conflict, whatever its wording scored. A band is therefore given
 * only as far as the other pairs bear it out.
 */
export function standingOf({ ci, unassessed = 0, conflict = 0 }: QualifiedCi): Standing {
  if (restsOnWording({ unassessed })) return NOT_ASSESSED;
  const doubt = unassessed * FULL_SCALE;
  const least = bandOf(Math.min(ci, Math.max(ci - doubt, conflict * FULL_SCALE)));
  if (least === BANDS[0] && bandOf(ci + doubt) !== least) return PARTLY_ASSESSED;
  return { band: least, label: least === bandOf(ci) ? least.label : `At least ${least.label}` };
}
