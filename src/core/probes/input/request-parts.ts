/** Checks the parts of a request that are given as JSON, whether typed, pasted or imported. */
import { readRules, RULES_IN_WORDS, type FieldRules } from '../../agreement/field-rules';
import { quote, Refusal } from '../../formats/refusal';
import { findJsonFault } from '../../formats/text/json-fault';
import { parseLoosely } from '../../formats/text/loose-json';
import { isJsonMap, type Json, type JsonMap } from '../../json';
import { formatCount } from '../../text';
import type { Checked } from '../endpoint';
import { functionName, type ChatMessage, type ChatRequest } from '../request';

export type Parts = ChatRequest & { fields?: FieldRules };
export type PartName = keyof Parts;

/** The name of each part in a request body and in a list of prompts. */
export const WRITTEN_NAMES = {
  messages: 'messages',
  tools: 'tools',
  toolChoice: 'tool_choice',
  responseFormat: 'response_format',
  fields: 'fields',
} satisfies Record<PartName, string>;

export const PART_NAMES = Object.keys(WRITTEN_NAMES) as PartName[];
export const ROLES = ['system', 'developer', 'user', 'assistant', 'tool', 'function'];

// Every run stores its request, and the form keeps its own in localStorage.
const LONGEST_PART = 1_000_000;
const SCHEMA_TYPES = ['object', 'array', 'string', 'number', 'integer', 'boolean'];
const A_MESSAGE = '{"role": "user", "content": "…"}';
const A_TOOL = '{"type": "function", "function": {"name": "…", "parameters": {…}}}';
const A_FORMAT = '{"type": "json_schema", "json_schema": {"name": "…", "schema": {…}}}';

function refuse(problem: string): never {
  throw new Refusal(problem);
}

function messageOf(message: Json, index: number): ChatMessage {
  const name = `Message ${index + 1}`;
  if (!isJsonMap(message)) refuse(`${name} is ${quote(message)}. Write it as ${A_MESSAGE}.`);
  const { role, content, tool_calls: calls } = message;
  if (typeof role !== 'string' || !ROLES.includes(role)) {
    const found = role === undefined ? 'no "role"' : `the role ${quote(role)}`;
    refuse(`${name} has ${found}. Use system, user, assistant or tool.`);
  }
  if (calls && !(Array.isArray(calls) && calls.every(functionName)))
    refuse(`${name} needs a list as its "tool_calls", each with a "function" that has a "name".`);
  const hasContent = typeof content === 'string' || Array.isArray(content);
  if (!hasContent && (content || !(calls ?? message.function_call)))
    refuse(`${name} needs text, or a list of parts, as its "content".`);
  return { ...message, role };
}

/** Anthropic's API and OpenAI's Responses API write a function without the object around it. */
function wrapped(tool: JsonMap): JsonMap {
  const { type = 'function', input_schema: schema, ...flat } = tool;
  if (type !== 'function') return tool;
  if ('function' in tool) return { type, ...tool };
  return { type, function: schema ? { ...flat, parameters: schema } : flat };
}

function toolsOf(value: Json): JsonMap[] {
  const names = new Set<string>();
  return [value].flat().map((written, index) => {
    const place = `Tool ${index + 1}`;
    if (!isJsonMap(written)) refuse(`${place} is ${quote(written)}. Write it as ${A_TOOL}.`);
    const tool = wrapped(written);
    // A provider would itself execute a tool of another type, such as a web search.
    if (tool.type !== 'function')
      refuse(`${place} has the type ${quote(tool.type)}. Only a "function" can be offered.`);
    const name = functionName(tool);
    if (!name?.trim()) refuse(`${place} has no name. Write it as ${A_TOOL}.`);
    if (names.has(name)) refuse(`Two tools are called ${quote(name)}. Rename or remove one.`);
    names.add(name);
    if (!isJsonMap((tool.function as JsonMap).parameters ?? {}))
      refuse(`The "parameters" of ${quote(name)} must be an object that holds a JSON schema.`);
    return tool;
  });
}

function toolChoiceOf(value: Json): string | JsonMap {
  if (typeof value === 'string' && /^(auto|none|required|any)$/.test(value)) return value;
  const { type, name } = isJsonMap(value) ? value : ({} as JsonMap);
  if (functionName(value) || type === 'allowed_tools') return value as JsonMap;
  if (typeof name === 'string') return { type: 'function', function: { name } };
  if (type === 'any') return 'required';
  if (type === 'auto' || type === 'none') return type;
  return refuse(
    `The tool choice is ${quote(value)}. Use "auto", "none", "required" or {"type": "function", "function": {"name": "…"}}.`,
  );
}

function formatOf(value: Json): JsonMap {
  if (!isJsonMap(value) || typeof value.type !== 'string')
    refuse(`The response format needs a "type". Use {"type": "json_object"} or ${A_FORMAT}.`);
  if (SCHEMA_TYPES.includes(value.type))
    refuse(`This is a bare JSON schema. Put it under "schema" in ${A_FORMAT}.`);
  const { json_schema: named } = value;
  if (value.type === 'json_schema' && !(isJsonMap(named) && isJsonMap(named.schema)))
    refuse(`The response format has no "schema" inside "json_schema". Write it as ${A_FORMAT}.`);
  return value;
}

function rulesOf(value: Json): FieldRules | undefined {
  if (!isJsonMap(value)) refuse('The field rules must be an object, such as {"id": "ignore"}.');
  const { rules, bad } = readRules(value);
  if (bad) refuse(`The rule for ${quote(bad[0])} is ${quote(bad[1])}. Use ${RULES_IN_WORDS}.`);
  return rules;
}

const READERS: { [Name in PartName]-?: (value: Json) => Parts[Name] } = {
  messages: (value) =>
    Array.isArray(value)
      ? value.map(messageOf)
      : refuse(`The messages must be a list, such as [${A_MESSAGE}].`),
  tools: toolsOf,
  toolChoice: toolChoiceOf,
  responseFormat: formatOf,
  fields: rulesOf,
};

/** Reads one part. Null and an empty list or object mean that there is none. */
export function readPart<Name extends PartName>(name: Name, value: unknown): Checked<Parts[Name]> {
  const written = JSON.stringify(value ?? null);
  if (['null', '[]', '{}'].includes(written)) return { ok: true, value: undefined };
  if (written.length > LONGEST_PART) {
    const size = formatCount(written.length);
    const error = `"${WRITTEN_NAMES[name]}" has ${size} characters. Shorten it to ${formatCount(LONGEST_PART)}.`;
    return { ok: false, error };
  }
  try {
    return { ok: true, value: READERS[name](value as Json) as Parts[Name] };
  } catch (error) {
    if (error instanceof Refusal) return { ok: false, error: error.message };
    throw error;
  }
}

/** Parses JSON, also as Python prints it, or says where it is broken. */
export function readJson(text: string): Checked<Json> {
  const value = parseLoosely(text) as Json | undefined;
  if (value !== undefined) return { ok: true, value };
  const fault = findJsonFault(text)?.message.replace('the end of the file', 'the end of the text');
  return { ok: false, error: `The JSON is not valid. ${fault}` };
}

export function readTypedPart<Name extends PartName>(
  name: Name,
  text: string,
): Checked<Parts[Name]> {
  const json = readJson(text.trim() ? text : 'null');
  return json.ok ? readPart(name, json.value) : json;
}
