/** Tells a model's answer from its reasoning, in each of the forms that servers use. */
import { listIn, mapIn, stringIn } from '../../../core/json';
import type { SampleText } from '../../../core/probes/sample';

function textIn(value: unknown): string {
  if (typeof value === 'string') return value;
  return listIn(value)
    .map(mapIn)
    .map((part) => stringIn(part.text) || stringIn(part.summary))
    .join('');
}

/** Reads a whole message or one streamed delta. */
export function readMessage(message: Record<string, unknown>): SampleText & { refusal: string } {
  const read = {
    text: stringIn(message.content),
    // Only the first of these fields counts, because OpenRouter sends the same text in two.
    reasoning:
      textIn(message.reasoning_content) ||
      textIn(message.reasoning) ||
      textIn(message.reasoning_details),
    refusal: stringIn(message.refusal),
  };
  for (const part of listIn(message.content).map(mapIn)) {
    if (/thinking|reasoning/.test(stringIn(part.type))) {
      read.reasoning += textIn(part.thinking ?? part.reasoning ?? part.text);
    } else {
      read.text += stringIn(part.text);
      read.refusal += stringIn(part.refusal);
    }
  }
  return read;
}
