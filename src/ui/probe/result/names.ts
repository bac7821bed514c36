/** What answers, groups and methods are called on screen. */
import { METHODS, type MethodId } from '../../../core/agreement/methods';
import type { SampleProgress } from '../../../core/probes/sample';

const LETTERS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ';

/** Names a group A to Z, then AA. Groups take letters because the answers have numbers. */
export function groupName(index: number): string {
  return (LETTERS[Math.floor(index / LETTERS.length) - 1] ?? '') + LETTERS[index % LETTERS.length];
}

/** Scores skip the unusable samples, but an answer keeps its number in the list. */
export function usableNumbers(samples: readonly (SampleProgress | undefined)[]): number[] {
  return samples.flatMap((sample, index) => (sample?.status === 'usable' ? [index + 1] : []));
}

/** Gives a method's label, and adds its id where the label does not give that away. */
export function methodName(method: MethodId): string {
  const { label } = METHODS[method];
  return label.toLowerCase().includes(method) ? label : `${label} (${method})`;
}

export function wordingName(wording: number): string {
  return wording === 0 ? 'The prompt' : `Rewording ${wording}`;
}
