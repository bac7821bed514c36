/** Reads a reply that was logged or pasted as a chat message, such as `{content, tool_calls}`. */
import { isJsonMap, type Json, type JsonMap } from '../json';
import type { ToolCall } from './tool-calls';

export interface Reply {
  text: string;
  /** It is absent if the model called nothing. */
  toolCalls?: ToolCall[];
  /** What the provider gave in place of an answer. */
  refusal?: string;
}

const MESSAGE_KEYS = ['content', 'tool_calls', 'function_call', 'refusal'];
const ASKING_ROLES = ['user', 'system', 'developer', 'tool'];
const CALL_PARTS = ['tool_use', 'tool_call', 'function_call'];
const REASONING_PARTS = ['thinking', 'redacted_thinking', 'reasoning'];

/** Logs often hold the whole completion, or its choice, around the message. */
function unwrapped(value: JsonMap): JsonMap {
  const { choices } = value;
  const choice = Array.isArray(choices) && choices.length === 1 ? choices[0] : value;
  return isJsonMap(choice) && isJsonMap(choice.message) ? choice.message : value;
}

function listOf(value: Json | undefined): Json[] {
  return value === undefined || value === null ? [] : [value].flat();
}

function isPartOf(types: string[], part: Json): boolean {
  return isJsonMap(part) && typeof part.type === 'string' && types.includes(part.type);
}

function textOfPart(part: Json): string | undefined {
  if (!isJsonMap(part)) return typeof part === 'string' ? part : undefined;
  if (isPartOf([...CALL_PARTS, ...REASONING_PARTS, 'refusal'], part)) return '';
  return typeof part.text === 'string' ? part.text : undefined;
}

/** Some libraries keep a call both among the parts and in `tool_calls`. It counts once. */
function writtenCalls({ content, tool_calls, function_call }: JsonMap): Json[] {
  const inParts = listOf(content).filter((part) => isPartOf(CALL_PARTS, part));
  return [listOf(tool_calls), listOf(function_call)].find(({ length }) => length > 0) ?? inParts;
}

function callOf(written: Json): ToolCall | undefined {
  if (!isJsonMap(written)) return undefined;
  const call = [written.function, written.custom].find(isJsonMap) ?? written;
  if (typeof call.name !== 'string' || !call.name.trim()) return undefined;
  const given = call.arguments ?? call.args ?? call.input ?? call.parameters ?? '';
  return { name: call.name, arguments: typeof given === 'string' ? given : JSON.stringify(given) };
}

/** Tells whether a value has a key that only a message would have. */
export function isChatMessage(value: unknown): value is JsonMap {
  return isJsonMap(value) && MESSAGE_KEYS.some((key) => key in unwrapped(value));
}

/** Says what `replyOf` would have to leave out of a message, as in "its tool call 2 has no name". */
export function problemWithReply(value: JsonMap): string | undefined {
  if (!isChatMessage(value)) return 'it has neither content nor tool_calls';
  const message = unwrapped(value);
  const role = ASKING_ROLES.find((name) => name === message.role);
  if (role) return `its role is "${role}" instead of "assistant"`;
  const part = listOf(message.content).findIndex((each) => textOfPart(each) === undefined);
  if (part >= 0) {
    return Array.isArray(message.content)
      ? `part ${part + 1} of its content is not text`
      : 'its content is not text';
  }
  if (typeof message.tool_calls === 'string') return 'its tool_calls is text instead of a list';
  const call = writtenCalls(message).findIndex((each) => !callOf(each));
  return call >= 0 ? `its tool call ${call + 1} has no name` : undefined;
}

/** Returns what a message says and calls, for `answerOf`. Reasoning that came apart is left out. */
export function replyOf(value: JsonMap): Reply {
  const message = unwrapped(value);
  const parts = listOf(message.content);
  const toolCalls = writtenCalls(message).flatMap((call) => callOf(call) ?? []);
  const refusal = [message, ...parts.filter(isJsonMap)]
    .map((holder) => holder.refusal)
    .find((text): text is string => typeof text === 'string' && text.trim() !== '');
  return {
    text: parts.map((part) => textOfPart(part) ?? '').join(''),
    ...(toolCalls.length > 0 && { toolCalls }),
    ...(refusal && { refusal }),
  };
}
