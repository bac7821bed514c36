/**
 * Finds what the model said in a logged reply. People often log all that the server sent, whose ids
 * and token counts differ on every call and would pass for disagreement.
 */
import { isChatMessage } from '../../agreement/chat-message';
import { isJsonMap, listIn, mapIn, type Json, type JsonMap } from '../../json';
import type { ChatMessage } from '../../probes/request';
import { strayKeyOf } from '../cells/recorded-answers';
import { isMessage } from '../tools/call-parts';

const TEXT_KEYS = ['content', 'text', 'response', 'generated_text'];
const ABOUT_THE_CALL =
  /^(usage.*|.*tokens|token_?usage|latency.*|total_duration|(finish|stop|done)_?reason|response_metadata)$/i;
const CALL_TYPE = /^(function|function_call|tool_call|tool_use)$/;
const ASIDE_TYPE = /thinking$|^reasoning$|^mcp_|^server_|_(call|result)$/;

/** OpenTelemetry and Gemini log a message as `parts`, each in a spelling of its own. */
function contentOf(parts: Json | undefined): Json[] {
  return listIn(parts).flatMap((part): Json[] => {
    const { type, text, content, thought, functionCall, function_call } = mapIn(part);
    const call = functionCall ?? function_call;
    if (thought === true) return [];
    if (isJsonMap(call)) return [{ ...call, type: 'tool_call' }];
    return [type === 'text' ? { type, text: text ?? content ?? '' } : part];
  });
}

function withContent(message: ChatMessage): ChatMessage {
  const { parts, ...rest } = message;
  return 'content' in message || !Array.isArray(parts)
    ? message
    : { ...rest, content: contentOf(parts) };
}

/** Reads a message, a list of them, or a request that holds such a list. */
export function messagesIn(value: unknown): ChatMessage[] | undefined {
  if (isMessage(value)) return [withContent(value)];
  const list = isJsonMap(value) ? (value.messages ?? value.contents) : value;
  return Array.isArray(list) && list.length > 0 && list.every(isMessage)
    ? list.map(withContent)
    : undefined;
}

function isCall(item: Json): boolean {
  const { type, id, call_id } = mapIn(item);
  return typeof type === 'string' && CALL_TYPE.test(type) && (id ?? call_id) !== undefined;
}

/** Joins a list of parts, of tool calls, or of the items of OpenAI's Responses into one message. */
function messageOfItems(items: Json[]): JsonMap | undefined {
  const content: Json[] = [];
  for (const item of items) {
    const { type, text, role, content: said } = mapIn(item);
    if (isCall(item)) content.push({ ...mapIn(item), type: 'tool_call' });
    else if (type === 'message' && role === 'assistant') content.push(...[said ?? ''].flat());
    else if (type === 'text' && typeof text === 'string') content.push(item);
    else if (typeof type !== 'string' || !ASIDE_TYPE.test(type)) return undefined;
  }
  return content.length > 0 ? { content } : undefined;
}

/** A choice of the older completions API has `text` and `index` in place of a message. */
function asChatChoice(choice: Json): Json {
  const isText = isJsonMap(choice) && typeof choice.text === 'string' && 'index' in choice;
  return isText ? { ...choice, content: choice.text! } : choice;
}

function geminiChoices(reply: JsonMap): JsonMap[] | undefined {
  if (!(reply.usageMetadata ?? reply.usage_metadata) || 'content' in reply) return undefined;
  if (!('candidates' in reply || 'promptFeedback' in reply)) return undefined;
  return listIn(reply.candidates)
    .map(mapIn)
    .map(({ content, finishReason, finish_reason }) => ({
      content: contentOf(mapIn(content).parts),
      finish_reason: finishReason ?? finish_reason ?? null,
    }));
}

/** Ollama's `generate`, and many a wrapper, put the text beside facts about the call. */
function textAmongFacts(reply: JsonMap): JsonMap[] | undefined {
  const text = TEXT_KEYS.map((key) => reply[key]).find((each) => typeof each === 'string');
  const hasFacts = Object.entries(reply).some(
    ([key, fact]) => ABOUT_THE_CALL.test(key) && !Array.isArray(fact),
  );
  return text !== undefined && hasFacts ? [{ ...reply, content: text }] : undefined;
}

/** Returns a chat message for each choice of a reply, or undefined for the model's own JSON. */
export function choicesIn(value: unknown): JsonMap[] | undefined {
  if (Array.isArray(value)) {
    const message = messageOfItems(value as Json[]);
    return message ? [message] : messagesIn(value)?.slice(-1);
  }
  if (!isJsonMap(value)) return undefined;
  if (isCall(value)) return choicesIn([value]);
  if (isMessage(value) && Array.isArray(value.parts)) return [withContent(value)];
  if (value.object === 'response' && Array.isArray(value.output)) {
    const finish_reason = mapIn(value.incomplete_details).reason ?? null;
    return [{ content: '', ...messageOfItems(value.output), finish_reason }];
  }
  const choices = listIn(value.choices).map(asChatChoice);
  if (choices.length > 0 && choices.every(isChatMessage)) return choices;
  if (isChatMessage(value) && !strayKeyOf(value)) return [value];
  return geminiChoices(value) ?? textAmongFacts(value);
}
