import {
  isChatMessage,
  problemWithReply,
  replyOf,
  type Reply,
} from '../../../core/agreement/chat-message';
import { parseJson, type JsonMap } from '../../../core/json';
import { splitInlineReasoning } from '../../../core/probes/inline-reasoning';
import type { Sample } from '../../../core/probes/sample';

const MESSAGE_MARKS = ['tool_calls', 'function_call', 'choices', 'message'];

/** An answer in JSON may have a field called `content`, so one with other fields needs a surer sign. */
function messageIn(text: string): JsonMap | undefined {
  const value = /^\s*\{/.test(text) ? parseJson(text) : undefined;
  if (!isChatMessage(value)) return undefined;
  const isMarked = value.role === 'assistant' || MESSAGE_MARKS.some((key) => key in value);
  const isBare = Object.keys(value).length === 1 && typeof value.content === 'string';
  return isMarked || isBare ? value : undefined;
}

/** Reads one pasted answer as a probe would read a reply: it may be a chat message, or hold reasoning. */
export function pastedSample(pasted: string): Sample {
  const message = messageIn(pasted);
  const problem = message && problemWithReply(message);
  const unmeasured = { cutOff: false, latencyMs: 0, used: { changes: [] } };
  if (problem) {
    const error = `This chat message cannot be read: ${problem}.`;
    return { ...unmeasured, status: 'failed', text: pasted, reasoning: '', error };
  }
  const { text, toolCalls, refusal }: Reply = message ? replyOf(message) : { text: pasted };
  const said = splitInlineReasoning({ text, reasoning: '' });
  if (toolCalls ?? said.text.trim()) return { ...unmeasured, ...said, toolCalls, status: 'usable' };
  return { ...unmeasured, ...said, status: refusal ? 'refused' : 'empty', error: refusal };
}
