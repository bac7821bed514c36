import type { SampleText } from './sample';

const OPENING_TAG = /^\s*<(think|thinking|thought)>/;

/** Moves a leading `<think>` block out of the answer. One further in is part of the answer. */
export function splitInlineReasoning({ text, reasoning }: SampleText): SampleText {
  const opening = OPENING_TAG.exec(text);
  const closing = `</${opening?.[1] ?? 'think'}>`;
  const end = text.indexOf(closing);
  // Some chat templates put the opening tag in the prompt, so that only the closing one arrives.
  const isOpenedByTemplate = end >= 0 && !reasoning && !/<think>|[`"']<\/think>/.test(text);
  if (!opening && !isOpenedByTemplate) return { text, reasoning };
  return {
    text: end < 0 ? '' : text.slice(end + closing.length).trimStart(),
    reasoning: reasoning + text.slice(opening?.[0].length ?? 0, end < 0 ? undefined : end).trim(),
  };
}
