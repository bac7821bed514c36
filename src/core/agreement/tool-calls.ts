/**
 * Every method, list and search works on text, so an answer that calls tools is written as text:
 * a line for each call. Ids, the order of the calls and any words beside them are left out.
 */
import { isJsonMap, parseJson, type Json } from '../json';
import { parseData } from './data/find-json';

export interface ToolCall {
  name: string;
  /** The arguments as the model wrote them, which may not be valid JSON. */
  arguments: string;
}

/** A call as it is compared. Arguments that were not a JSON object stay a string. */
export interface ParsedCall {
  name: string;
  arguments: Json;
}

const OPENING = 'Tool call: ';

function lineOf(call: ToolCall): string {
  const written = call.arguments.trim() || '{}';
  // The text is kept where it can be, because parsing would round a long number.
  const data = isJsonMap(parseJson(written))
    ? written.replace(/[\r\n]\s*/g, ' ')
    : JSON.stringify(written);
  return `${OPENING}${call.name.replace(/\s/g, '_')} ${data}`;
}

/** Returns the text that stands for a reply wherever answers are compared. */
export function answerOf({ text, toolCalls }: { text: string; toolCalls?: ToolCall[] }): string {
  if (toolCalls?.length) return toolCalls.map(lineOf).sort().join('\n');
  // A model that only writes about a call has not made one.
  return text.startsWith(OPENING) ? ` ${text}` : text;
}

/** Returns the calls that `answerOf` wrote into an answer, or undefined if it is ordinary text. */
export function callsIn(answer: string): ParsedCall[] | undefined {
  if (!answer.startsWith(OPENING)) return undefined;
  return answer.split('\n').map((line) => {
    const [name = ''] = line.slice(OPENING.length).split(' ', 1);
    const data = line.slice(OPENING.length + name.length + 1);
    return { name, arguments: parseData(data) ?? data };
  });
}
