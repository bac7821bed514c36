/** What a prompt may hold beyond one message, in the shapes of the chat completions API. */
import { isJsonMap, type Json, type JsonMap } from '../json';
import { plural } from '../text';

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

export const REQUEST_PARTS = ['messages', 'tools', 'toolChoice', 'responseFormat'] as const;

type Conversation = Pick<ChatRequest, 'messages'> & { prompt: string };

function textOfPart(part: Json): string | undefined {
  const text = isJsonMap(part) ? part.text : part;
  return typeof text === 'string' ? text : undefined;
}

export function textOf({ content = null }: ChatMessage): string {
  return [content]
    .flat()
    .flatMap((part) => textOfPart(part) ?? [])
    .join('\n');
}

/** Returns the parts of a message that are not text, such as images. */
export function attachmentsOf({ content }: ChatMessage): Json[] {
  return Array.isArray(content) ? content.filter((part) => textOfPart(part) === undefined) : [];
}

export function withText(message: ChatMessage, text: string): ChatMessage {
  const attached = attachmentsOf(message);
  return {
    ...message,
    content: attached.length > 0 ? [{ type: 'text', text }, ...attached] : text,
  };
}

export function isInstruction({ role }: ChatMessage): boolean {
  return role === 'system' || role === 'developer';
}

/** Tells whether a message is nothing but text from `role`, so that a text field can hold it. */
export function isPlain(message: ChatMessage, role: string): boolean {
  const { content } = message;
  return message.role === role && typeof content === 'string' && Object.keys(message).length === 2;
}

export function promptIndex(messages: readonly ChatMessage[]): number {
  const index = messages.findLastIndex(({ role }) => role === 'user');
  return index >= 0 ? index : messages.length - 1;
}

/** Returns the text of the last user message, which names a conversation and holds its question. */
export function promptOf(messages: readonly ChatMessage[]): string {
  const last = messages[promptIndex(messages)];
  return last ? textOf(last) : '';
}

/** One user message becomes a plain prompt, so that it has the series of the same prompt typed. */
export function conversationOf(messages: ChatMessage[]): Conversation {
  const isPrompt = messages.length <= 1 && messages.every((message) => isPlain(message, 'user'));
  return { prompt: promptOf(messages), messages: isPrompt ? undefined : messages };
}

/** Changes the prompt, and with it the message of the conversation that holds it. */
export function withPrompt<Asked extends Conversation>(asked: Asked, prompt: string): Asked {
  const { messages } = asked;
  if (!messages) return { ...asked, prompt };
  const index = promptIndex(messages);
  return { ...asked, prompt, messages: messages.with(index, withText(messages[index]!, prompt)) };
}

/** Returns the name of the function in a tool, a tool call or a tool choice. */
export function functionName(holder: Json | undefined): string | undefined {
  const name = isJsonMap(holder) && isJsonMap(holder.function) ? holder.function.name : undefined;
  return typeof name === 'string' ? name : undefined;
}

/** Sums up the tools and the format, as in "2 tools" and "JSON schema format". */
export function toolsInWords({ tools, toolChoice, responseFormat }: ChatRequest): string[] {
  const choice = typeof toolChoice === 'string' ? toolChoice : functionName(toolChoice);
  const format = typeof responseFormat?.type === 'string' ? responseFormat.type : undefined;
  return [
    tools && plural(tools.length, 'tool'),
    choice && `tool choice ${choice}`,
    format && `${format.replace('json_', 'JSON ')} format`,
  ].flatMap((words) => words || []);
}

/** A quick test of whether a prompt may be a pasted message list or request body. */
export function looksLikeRequest(text: string): boolean {
  return /^\s*[[{]/.test(text) && /\brole["']?\s*:/.test(text);
}
