/** What a prompt may hold beyond one message, in the shapes of the chat completions API. */
import type { JsonMap } from '../json';

/** A message is sent as it was given, so it keeps `tool_calls`, content parts and the like. */
export type ChatMessage = JsonMap & { role: string };

export interface ChatRequest {
  /** The whole conversation, which is sent in place of `prompt`. `prompt` is its last user message. */
  messages?: ChatMessage[];
  /** The tools that the model may call. Waver never executes one. */
  tools?: JsonMap[];
  toolChoice?: string | JsonMap;
  responseFormat?: JsonMap;
}

function contentOf({ content }: ChatMessage): string {
  if (!Array.isArray(content)) return typeof content === 'string' ? content : '';
  return content
    .map((part) => (typeof part === 'string' ? part : (part as JsonMap | null)?.text))
    .filter((text) => typeof text === 'string')
    .join('\n');
}

/** Returns the text of the last user message, which names a conversation and holds its question. */
export function promptOf(messages: readonly ChatMessage[]): string {
  const last = messages.findLast(({ role }) => role === 'user') ?? messages.at(-1);
  return last ? contentOf(last) : '';
}
