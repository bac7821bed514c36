/** Reads what promptfoo's JSON and its CSV have in common. */
import { isJsonMap, listIn, mapIn, type Json, type JsonMap } from '../../json';
import { functionName } from '../../probes/request';
import type { LoggedReply } from '../answers/logged-answer';
import { asText, replyIn } from './call-parts';

const VARIABLE = /\{\{\s*([\w.-]+)\s*\}\}/g;

export function variablesIn(template: string): string[] {
  return Array.from(template.matchAll(VARIABLE), ([, name]) => name!);
}

/** Fills in the plain variables of a template, and leaves filters and loops as they are. */
export function filledIn(template: string, variables: JsonMap): string {
  return template.replace(VARIABLE, (written, name: string) =>
    Object.hasOwn(variables, name) ? asText(variables[name]) : written,
  );
}

function isToolCall(value: Json): boolean {
  return functionName(value) !== undefined || mapIn(value).type === 'tool_use';
}

/** An output that is not text is a list of tool calls, a message that has some, or a JSON answer. */
export function replyOfOutput(output: Json): LoggedReply {
  const calls = listIn(isJsonMap(output) ? output.tool_calls : output);
  const areCalls = calls.length > 0 && calls.every(isToolCall);
  return areCalls ? replyIn({ tool_calls: calls }) : { reply: asText(output) };
}

/**
 * One provider may be listed twice with other settings and no label. Its columns then have one
 * name and one template, but their answers are no repeats, so the later ones are numbered.
 */
export function modelNamer(): (provider: string, template: unknown, column: unknown) => string {
  const columnsOf = new Map<string, Map<unknown, number>>();
  return (provider, template, column) => {
    const key = JSON.stringify([provider, template]);
    const numbers = columnsOf.get(key) ?? new Map<unknown, number>();
    const number = numbers.get(column) ?? numbers.size + 1;
    columnsOf.set(key, numbers.set(column, number));
    return number > 1 ? `${provider} (${number})`.trim() : provider;
  };
}
