/** An expected answer as it is written in a text field or a cell. */
import { isJsonMap, parseJson } from '../../json';
import { messageOf } from '../../text';
import type { Expected } from '../expected';

const MEANT_AS_JSON = /^\s*(\{\s*(["']|\w+\s*:)|\[\s*["'])/;

/** A list of texts and an object are read as JSON. All else is text, `[1, 2]` included. */
export function readExpected(text: string): Expected | undefined {
  const value = MEANT_AS_JSON.test(text) ? parseJson(text) : undefined;
  if (isJsonMap(value)) return value;
  const isList = Array.isArray(value) && value.every((item) => typeof item !== 'object');
  return isList ? value.map(String) : text || undefined;
}

export function writeExpected(expected: Expected = ''): string {
  return typeof expected === 'string' ? expected : JSON.stringify(expected);
}

/** Says why typed text cannot stand, where it would otherwise be matched as words that none gives. */
export function typedExpectedProblem(text: string): string | undefined {
  if (!MEANT_AS_JSON.test(text)) return undefined;
  try {
    JSON.parse(text);
  } catch (error) {
    return `This is not valid JSON: ${messageOf(error).replace(/\.$/, '')}.`;
  }
  const expected = readExpected(text);
  const hasBlank = Array.isArray(expected) && expected.some((item) => !item.trim());
  return hasBlank ? 'The list has an empty text. Remove it.' : undefined;
}
