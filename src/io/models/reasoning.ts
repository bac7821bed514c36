/** Tells a model's answer from its reasoning, in each of the forms that servers use. */
import type { SampleText } from '../../core/probes/sample';
import { fieldsOf, itemsOf, textOf } from './loose-json';

const OPENING_TAG = /^\s*<(think|thinking|thought)>/;

function textIn(value: unknown): string {
  if (typeof value === 'string') return value;
  return itemsOf(value)
    .map(fieldsOf)
    .map((part) => textOf(part.text) || textOf(part.summary))
    .join('');
}

/** Reads a whole message or one streamed delta. */
export function readMessage(message: Record<string, unknown>): SampleText & { refusal: string } {
  const read = {
    text: textOf(message.content),
    // OpenRouter sends the same reasoning in two of these.
    reasoning:
      textIn(message.reasoning_content) ||
      textIn(message.reasoning) ||
      textIn(message.reasoning_details),
    refusal: textOf(message.refusal),
  };
  for (const part of itemsOf(message.content).map(fieldsOf)) {
    if (/thinking|reasoning/.test(textOf(part.type))) {
      read.reasoning += textIn(part.thinking ?? part.reasoning ?? part.text);
    } else {
      read.text += textOf(part.text);
      read.refusal += textOf(part.refusal);
    }
  }
  return read;
}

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
