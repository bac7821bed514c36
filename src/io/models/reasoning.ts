/** Tells a model's answer from its reasoning, in each of the forms that servers use. */
import type { SampleText } from '../../core/probes/sample';
import { fieldsOf, itemsOf, textOf } from './loose-json';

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
    // Only the first of these fields counts, because OpenRouter sends the same text in two.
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
