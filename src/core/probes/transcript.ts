import { problemWithReply, replyOf } from '../agreement/chat-message';
import type { ChatMessage } from './request';

/** A message that holds more than text and calls, such as an image, is shown as JSON. */
function bodyOf(message: ChatMessage): string {
  const body = Object.fromEntries(Object.entries(message).filter(([key]) => key !== 'role'));
  if (problemWithReply(body)) return JSON.stringify(body, null, 2);
  const { text, refusal = '', toolCalls = [] } = replyOf(body);
  const calls = toolCalls.map((call) => `Calls ${call.name} ${call.arguments}`);
  return [text, refusal, ...calls].filter(Boolean).join('\n');
}

/** Writes a conversation for a reader: each message under its role. */
export function transcriptOf(messages: readonly ChatMessage[]): string {
  return messages.map((message) => `${message.role}: ${bodyOf(message)}`).join('\n\n');
}
