/** Says what has changed, in the user's terms. */
import type { EpisodeNoun } from '../episodes/words';
import { formatCount, plural, shorten } from '../text';
import type { PromptHistory } from './history';
import { movementOf, type Movement } from './movement';

const PROMPTS_NAMED = 3;
const TITLE_LENGTH = 50;

export interface PromptChange extends Movement {
  key: string;
  title: string;
  since: number;
}

export interface AnswerChange {
  /** The first episode that is thought to be changed. */
  since: number;
  sentence: string;
  /** The prompts that changed, the clearest first. */
  prompts: PromptChange[];
}

/** `changed` has at least one prompt, out of the `total` that the series asks. */
export function describeChange(
  changed: readonly PromptHistory[],
  total: number,
  noun: EpisodeNoun,
): AnswerChange {
  const prompts = changed
    .map((history) => ({ history, ...movementOf(history) }))
    .sort((a, b) => b.strength - a.strength || (a.history.key < b.history.key ? -1 : 1))
    .map(({ history: { key, title, changedSince }, movement, field }) => ({
      key,
      title,
      since: changedSince!,
      movement,
      field,
    }));
  const since = prompts.reduce((first, prompt) => Math.min(first, prompt.since), Infinity);
  const opening = `Since ${noun} ${formatCount(since)}`;
  if (total === 1) return { since, sentence: `${opening}, ${prompts[0]!.movement}.`, prompts };
  const named = prompts
    .slice(0, PROMPTS_NAMED)
    .map(({ title, movement }) => `for “${shorten(title, TITLE_LENGTH)}”, ${movement}`);
  if (prompts.length > PROMPTS_NAMED)
    named.push(`and ${formatCount(prompts.length - PROMPTS_NAMED)} more`);
  const count = `${formatCount(prompts.length)} of ${plural(total, 'prompt')}`;
  return { since, sentence: `${opening}, ${count} changed: ${named.join('; ')}.`, prompts };
}

/** Returns what a notice says at the first episode after a change. */
export function endOfChange(isAccepted: boolean): string {
  return isAccepted
    ? 'The change was accepted as the new normal.'
    : 'The answers are the usual ones again.';
}
