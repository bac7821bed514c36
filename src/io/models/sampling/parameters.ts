/** The body of a chat request, less what this endpoint and model have been seen to refuse. */
import { listIn, mapIn, stringIn, type JsonMap } from '../../../core/json';
import type { Endpoint } from '../../../core/probes/endpoint';
import { PRESETS } from '../../../core/probes/presets';
import type { ChatMessage } from '../../../core/probes/request';
import type { SampleRequest, UsedSettings } from '../../../core/probes/sample';
import type { Objection } from '../errors/endpoint-error';

export interface ChatPlan {
  body: Record<string, unknown>;
  used: UsedSettings;
  /** The fields in the body that could be swapped or dropped. */
  optional: string[];
  toolNames: string[];
}

const CAP_FIELDS = ['max_tokens', 'max_completion_tokens'];
const SEED_FIELDS = ['seed', 'random_seed'];
export const UNKNOWN_FIELD =
  /unsupported|not supported|n[o']t support|unknown|unrecogni[sz]ed|unexpected|extra[_ ]|not (permitted|allowed)|deprecated|instead/i;

// These stand in `refusals` for what a server refuses that is not simply a field.
const NAMED_TOOL = 'a named tool';
const REASONING = 'reasoning beside tools';

const refusals = new Set<string>();

/**
 * A key with a value refuses that value alone, because some models take only one temperature.
 * What is refused beside tools or a format, as streaming may be, is still sent without them.
 */
function refusalKey(
  { baseUrl, model, extraBody }: Endpoint,
  { tools, response_format }: ChatPlan['body'],
  field: string,
  value?: unknown,
): string {
  return JSON.stringify([baseUrl, model, extraBody, !tools, !response_format, field, value]);
}

/** Returns the name in a tool's definition, or in a `tool_choice` that names one. */
export function toolNameOf(tool: unknown): string {
  const fields = mapIn(tool);
  return stringIn(mapIn(fields.function ?? fields.custom).name);
}

/** The system prompt goes ahead of a conversation, unless that opens with one of its own. */
function messagesOf({ prompt, system, messages }: SampleRequest, changes: string[]): ChatMessage[] {
  const turns = messages?.length ? messages : [{ role: 'user', content: prompt }];
  if (!system) return turns;
  const [first] = turns as [ChatMessage];
  if (first.role !== 'system' && first.role !== 'developer')
    return [{ role: 'system', content: system }, ...turns];
  if (first.content !== system) {
    changes.push('The conversation has its own system message, so the system prompt was not sent.');
  }
  return turns;
}

/** Asks for a named tool in the only way that a server which reads `tool_choice` as a word has. */
function requireOnly(tools: unknown, choice: unknown, changes: string[]): JsonMap | undefined {
  const name = toolNameOf(choice);
  const named = listIn(tools).filter((tool) => toolNameOf(tool) === name) as JsonMap[];
  if (!name || named.length === 0) return undefined;
  changes.push(
    `The server takes no tool's name in tool_choice, so only ${name} was offered, with "required".`,
  );
  return { tools: named, tool_choice: 'required' };
}

export function planChat(endpoint: Endpoint, request: SampleRequest): ChatPlan {
  const preset = PRESETS[endpoint.preset];
  const { capField = 'max_tokens', seedField = 'seed' } = preset;
  const { tools, toolChoice, responseFormat } = request;
  const changes: string[] = [];
  const asked: ChatPlan['body'] = {
    ...endpoint.extraBody,
    model: endpoint.model,
    messages: messagesOf(request, changes),
    // Servers refuse an empty list of tools.
    ...(tools?.length && { tools }),
    ...(toolChoice && { tool_choice: toolChoice }),
    ...(responseFormat && { response_format: responseFormat }),
  };
  const isRefused = (field: string, value?: unknown): boolean =>
    refusals.has(refusalKey(endpoint, asked, field, value));
  const fields: Record<string, unknown> = {};

  function include<T>(value: T | undefined, usual: string, names: string[] = []): T | undefined {
    if (value === undefined) return undefined;
    const name = [usual, ...names].find((field) => !isRefused(field) && !isRefused(field, value));
    if (name !== usual) {
      changes.push(
        `The server refused ${usual}, so ${name ? `${name} was sent instead` : 'it was left out'}.`,
      );
    }
    if (!name) return undefined;
    fields[name] = value;
    return value;
  }

  const maxTokens = include(request.maxTokens, capField, CAP_FIELDS);
  const temperature = include(request.temperature, 'temperature');
  const seed = include(request.seed, seedField, SEED_FIELDS);
  if (include(true, 'stream')) include({ include_usage: true }, 'stream_options');

  const body = { ...asked, ...fields };
  if (preset.namesNoTool || isRefused(NAMED_TOOL))
    Object.assign(body, requireOnly(body.tools, body.tool_choice, changes));
  if (isRefused(REASONING)) {
    body.reasoning_effort = 'none';
    changes.push(
      'The server refused tools with reasoning, so reasoning_effort was set to "none". These answers were made without reasoning.',
    );
  }
  return {
    body,
    used: { maxTokens, temperature, seed, changes },
    optional: Object.keys(fields),
    toolNames: listIn(body.tools).map(toolNameOf),
  };
}

/** Finds another way to send tools or a format. Neither is ever left out, since they are the probe. */
function wayAround({ body }: ChatPlan, clues: string): string | undefined {
  // An effort that the user chose is theirs to change.
  if (/reasoning_effort/.test(clues) && body.tools && !('reasoning_effort' in body))
    return REASONING;
  const needsWord = /tool_choice/.test(clues) && /\bstring\b/i.test(clues);
  if (needsWord && requireOnly(body.tools, body.tool_choice, [])) return NAMED_TOOL;
  const isAboutStreaming =
    /\bstream(ing)?\b/i.test(clues) && /support|cannot|not allowed/i.test(clues);
  return body.stream && isAboutStreaming ? 'stream' : undefined;
}

/** Remembers what the server objected to. False if it named nothing that can change. */
export function learnRefusal(
  endpoint: Endpoint,
  plan: ChatPlan,
  { clues, isAboutTools }: Objection,
): boolean {
  const refuse = (field: string, value?: unknown): unknown =>
    refusals.add(refusalKey(endpoint, plan.body, field, value));
  // Such an error may quote a schema, whose "temperature" or "seed" is not the request's.
  if (isAboutTools) {
    const way = wayAround(plan, clues);
    if (way) refuse(way);
    return way !== undefined;
  }
  const isUnknown = UNKNOWN_FIELD.test(clues);
  let named = plan.optional.filter((field) => new RegExp(`\\b${field}(ing)?\\b`, 'i').test(clues));
  if (named.includes('stream_options')) named = named.filter((field) => field !== 'stream');
  // A cap that is merely too large must not be renamed: a server may ignore the other name.
  if (!isUnknown) named = named.filter((field) => !CAP_FIELDS.includes(field));
  for (const field of named)
    refuse(field, isUnknown && field !== 'temperature' ? undefined : plan.body[field]);
  return named.length > 0;
}
