/** The metrics that say how far the CI of some answers can be trusted, and what it then stands for. */
import { formatPercent } from '../text';
import { bandOf, BANDS, type Band } from './bands';
import { FIELDS, FULL_SCALE, isField } from './fields';
import { inSentence, METRIC_WORDS } from './words';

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

export function isShareName(name: string): name is keyof Shares {
  return SHARE_NAMES.some((share) => share === name);
}

/** An imported metric may have the same name, such as a count of failed jobs, but no fault code. */
export function isShare(name: string, columns: readonly string[]): name is keyof Shares {
  return isShareName(name) && columns.includes('fault_code');
}

/** Whether a metric is shown in percent. Somebody's own `correct` may be a count, and is not. */
export function isInPercent(name: string, columns: readonly string[]): boolean {
  return isShare(name === 'correct' && columns.includes('failed') ? 'failed' : name, columns);
}

/** Names a column on screen. Only beside Waver's own `columns` is a metric known to be Waver's. */
export function columnLabel(name: string, columns: readonly string[] = []): string {
  if (isField(name)) return FIELDS[name].label;
  const isOwn = Object.hasOwn(METRIC_WORDS, name) && isInPercent('correct', columns);
  return isOwn ? `${METRIC_WORDS[name as keyof typeof METRIC_WORDS]} (${name})` : name;
}

/** The two shares that qualify a CI. */
export type PairShares = Pick<Shares, 'unassessed' | 'conflict'>;

/** Reads the shares of one episode. A value that cannot be a share is somebody's own metric. */
export function readShares(valueOf: (name: string) => unknown): PairShares {
  const read = (name: keyof PairShares): number | undefined => {
    const value = valueOf(name);
    return typeof value === 'number' && value >= 0 && value <= 1 ? value : undefined;
  };
  return { unassessed: read('unassessed'), conflict: read('conflict') };
}

/** A CI in steps, with the shares that qualify it. */
export interface QualifiedCi extends PairShares {
  ci: number;
}

/** What may be said of a CI. Without a band it is grey. */
export interface BandFinding {
  band?: Band;
  label: string;
  /** Whether the CI's own band is borne out, so that its figure may stand beside the label. */
  isFirm: boolean;
}

const STABLE_UP_TO = BANDS[0].upTo * FULL_SCALE;

export function restsOnWording({ unassessed = 0 }: PairShares): boolean {
  return unassessed > 0.5;
}

/** The CI can be no lower than this, even if every unassessed pair agrees. */
export function leastCi({ ci, unassessed = 0, conflict = 0 }: QualifiedCi): number {
  return Math.min(ci, Math.max(0, ci - unassessed * FULL_SCALE, conflict * FULL_SCALE));
}

/**
 * An unassessed pair may agree or conflict, whatever its wording scored. A band is therefore given
 * only as far as the other pairs bear it out.
 */
export function standingOf(found: QualifiedCi): BandFinding {
  if (restsOnWording(found)) return { label: 'Not assessed', isFirm: false };
  const { ci, unassessed = 0 } = found;
  const band = bandOf(leastCi(found));
  if (band.id === 'stable' && bandOf(ci + unassessed * FULL_SCALE) !== band)
    return { label: 'Partly assessed', isFirm: false };
  const isFirm = band === bandOf(ci);
  return { band, label: isFirm ? band.label : `At least ${inSentence(band.label)}`, isFirm };
}

/** A CI to sort by. What is grey or has no CI is not known to be healthy, so it tops Stable. */
export function concernOf({ ci, ...shares }: Partial<QualifiedCi>): number {
  if (ci === undefined) return STABLE_UP_TO;
  const found = { ci, ...shares };
  return Math.max(leastCi(found), standingOf(found).band ? 0 : STABLE_UP_TO);
}

/** Says what a grey or hedged label leaves out, for a row of a list. */
export function sharesInWords({ unassessed = 0, conflict = 0 }: PairShares): string[] {
  const percent = (share: number): string => (share < 0.005 ? '<1%' : formatPercent(share, 0));
  return [
    ...(conflict > 0 ? [`${percent(conflict)} of pairs conflict`] : []),
    ...(unassessed > 0 ? [`${percent(unassessed)} of pairs not assessed`] : []),
  ];
}
