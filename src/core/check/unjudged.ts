/** What the threshold check does not judge, and so must not seem to have passed. */
import { valueAt, type Episodes } from '../episodes/columns';
import { ANSWERS_CHANGED, CORRECT } from '../episodes/fields';
import { formatCount, formatPercent, plural } from '../text';

export interface ShareRight {
  /** The mean of `correct`, from 0 to 1. */
  share: number;
  /** The number of episodes that have it. */
  episodes: number;
}

/** It is undefined without `correct`, or where a user's column of that name holds no shares. */
export function shareRight({ columns }: Episodes): ShareRight | undefined {
  let [sum, episodes] = [0, 0];
  for (const value of columns.get(CORRECT) ?? []) {
    if (Number.isNaN(value)) continue;
    if (value < 0 || value > 1) return undefined;
    sum += value;
    episodes++;
  }
  return episodes > 0 ? { share: sum / episodes, episodes } : undefined;
}

export function scopeInWords(right: ShareRight | undefined, length: number): string {
  const scope = 'This check judges whether answers are steady, so wrong ones can pass it.';
  if (!right) return scope;
  // Rounding must not make "all" of "nearly all".
  const share = formatPercent(right.share < 1 ? Math.min(right.share, 0.999) : 1);
  const basis =
    right.episodes < length
      ? `, in the ${formatCount(right.episodes)} of ${plural(length, 'episode')} that could be checked`
      : '';
  return `${scope} ${share} were right${basis}.`;
}

/** Whether the last episode says that a change stands, as that of an exported series may. */
export function endsChanged(episodes: Episodes): boolean {
  return valueAt(episodes, ANSWERS_CHANGED, episodes.length - 1) === 1;
}
