import { problemWithReply, replyOf } from '../agreement/chat-message';
import type { JsonMap } from '../json';
import type { ChatMessage } from './request';

/** A message that holds more than text and calls, such as an image, is shown as JSON. */
function bodyOf(body: JsonMap): string {
  if (problemWithReply(body)) return JSON.stringify(body, null, 2);
  const { text, refusal = '', toolCalls = [] } = replyOf(body);
  const calls = toolCalls.map((call) => `Calls ${call.name} ${call.arguments}`);
  return [text, refusal, ...calls].filter(Boolean).join('\n');
}

/** Writes a conversation for a reader: each message under its role, and its name or call if any. */
export function transcriptOf(messages: readonly ChatMessage[]): string {
  return messages
    .map(({ role, ...body }) => {
      const marks = [body.name, body.tool_call_id].filter((mark) => typeof mark === 'string');
      return `${role}${marks.length > 0 ? ` (${marks.join(', ')})` : ''}: ${bodyOf(body)}`;
    })
    .join('\n\n');
}
