/** Reads the parts of a logged call that several tools write alike. */
import { problemWithReply, replyOf } from '../../agreement/chat-message';
import { isJsonMap, listIn, mapIn, parseJson, type JsonMap } from '../../json';
import { type ChatMessage } from '../../probes/request';
import type { LoggedAnswer, LoggedReply } from '../answers/logged-answer';

// Other keys, such as a message's own id, differ between the repeats of one conversation.
const SAID_KEYS = ['content', 'name', 'tool_calls', 'tool_call_id'];

/** Returns text as it is, a missing value as blank text, and anything else as JSON. */
export function asText(value: unknown): string {
  if (value === null || value === undefined) return '';
  return typeof value === 'string' ? value : JSON.stringify(value);
}

/** Returns the first of the values that is not blank, as text. */
export function firstText(...values: unknown[]): string | undefined {
  return values.map(asText).find((text) => text.trim());
}

export function failedCall(error: unknown): LoggedReply {
  return { failure: firstText(mapIn(error).message, error) ?? 'The log holds no answer.' };
}

export function replyIn(message: JsonMap): LoggedReply {
  const problem = problemWithReply(message);
  if (problem) return { failure: `The reply cannot be read: ${problem}.` };
  return { reply: replyOf(message) };
}

export function isMessage(value: unknown): value is ChatMessage {
  return isJsonMap(value) && typeof value.role === 'string';
}

function whatWasSaid(message: ChatMessage): ChatMessage {
  const said = SAID_KEYS.filter((key) => (message[key] ?? null) !== null);
  return { role: message.role, ...Object.fromEntries(said.map((key) => [key, message[key]!])) };
}

/** Reads a prompt that is text, a list of chat messages, or such a list as JSON text. */
export function questionIn(asked: unknown): Pick<LoggedAnswer, 'prompt' | 'messages'> {
  const list = listIn(typeof asked === 'string' && /^\s*\[/.test(asked) ? parseJson(asked) : asked);
  if (list.length === 0 || !list.every(isMessage)) return { prompt: firstText(asked) };
  return { messages: list.map(whatWasSaid) };
}
