/** Names the prompts behind the episodes of recorded answers. */
import type { RecordedAnswers } from '../core/formats/types';
import { harmless } from '../core/harmless';
import { shorten } from '../core/text';

const PROMPT_SHOWN = 100;

/** Gives the prompt of an episode, if it is known. A conversation's is its last user message. */
export type PromptAt = (episode: number) => string | undefined;

/** Looks prompts up in `rows`, whose episodes follow `before` others. */
export function promptsOf(rows: readonly RecordedAnswers[] = [], before: number = 0): PromptAt {
  return (episode) => rows[episode - before - 1]?.prompt;
}

/** Returns a prompt as a part of one line of output. */
export function quotePrompt(prompt: string): string {
  return `“${harmless(shorten(prompt, PROMPT_SHOWN))}”`;
}
