import { FULL_SCALE } from './fields';
import { WORDS } from './words';

export const BANDS = [
  { id: 'stable', label: WORDS.stable, above: 0, upTo: 0.15 },
  { id: 'drift', label: WORDS.drift, above: 0.15, upTo: 0.45 },
  { id: 'flip', label: WORDS.flip, above: 0.45, upTo: 0.7 },
  { id: 'collapse', label: WORDS.collapse, above: 0.7, upTo: 1 },
] as const;

export type Band = (typeof BANDS)[number];
export type BandId = Band['id'];

/** What each level leaves of the model's authority to act alone. */
export const AUTHORITY_LABELS = ['full', 'high', 'moderate', 'minimal', 'no'].map(
  (amount) => `${amount} authority`,
);
const AUTHORITY_BOUNDS = [0.15, 0.3, 0.45, 0.7];

/** `score` is in steps, 0 to 65535. */
export function bandOf(score: number): Band {
  return BANDS.find((band) => score / FULL_SCALE <= band.upTo) ?? BANDS[3];
}

export function authorityLevel(ema: number): number {
  let level = 0;
  while (level < AUTHORITY_BOUNDS.length && ema / FULL_SCALE > AUTHORITY_BOUNDS[level]!) level++;
  return level;
}

/** The highest step that does not exceed `fraction`, so `score > step` needs no division. */
export function stepAtMost(fraction: number): number {
  const step = Math.round(fraction * FULL_SCALE);
  return step / FULL_SCALE > fraction ? step - 1 : step;
}
