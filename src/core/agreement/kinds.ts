/** Decides what kind of answer a text is, so that it can be compared as that kind. */
import type { Json } from '../json';
import { splitInlineReasoning } from '../probes/inline-reasoning';
import { asksForCode, codeIn, inlineCodeIn, type Code } from './code';
import { INVALID_JSON, jsonIn } from './data';
import { withoutFences } from './fences';
import { wantedBy } from './sentences';
import { callsIn, type ParsedCall } from './tool-calls';

export type AnswerContent =
  | { kind: 'calls'; calls: ParsedCall[] }
  | { kind: 'json'; data: Json }
  | { kind: 'invalid json' }
  | { kind: 'code'; code: Code }
  | { kind: 'sentences' };

// A longer text that quotes some code is an explanation.
const LONGEST_AROUND_INLINE_CODE = 300;
const ONLY_INTRODUCES = /^(?!yes\b|no\b)(?:.{0,40}:)?$/i;

/** Code that only illustrates the reply to a closed question is not the answer. */
function codeThatAnswers(answer: string, prompt: string): Code | undefined {
  const wants = wantedBy(prompt);
  const isAskedFor = asksForCode(prompt);
  const isClosed = wants === 'verdict' || (!isAskedFor && (wants === 'number' || wants === 'name'));
  if (isClosed && !ONLY_INTRODUCES.test(withoutFences(answer))) return undefined;
  const code = codeIn(answer, prompt);
  if (code || !isAskedFor) return code;
  const inline = inlineCodeIn(answer);
  return inline?.blocks.length === 1 && answer.length <= LONGEST_AROUND_INLINE_CODE
    ? inline
    : undefined;
}

export function contentOf(text: string, prompt: string): AnswerContent {
  const calls = callsIn(text);
  if (calls) return { kind: 'calls', calls };
  // A draft of JSON or code in the model's reasoning is not its answer.
  const answer = splitInlineReasoning({ text, reasoning: '' }).text;
  const data = jsonIn(answer, prompt);
  // A fence or a backtick within JSON belongs to one of its values.
  const opensWithData = data !== undefined && /^\s*(?:```json\s*)?[{[]/.test(answer);
  const code = opensWithData ? undefined : codeThatAnswers(answer, prompt);
  // JSON that was asked for stays the answer when code shows how to use it.
  if (code && (data === undefined || asksForCode(prompt) || !/```json/i.test(answer)))
    return { kind: 'code', code };
  if (data === undefined) return { kind: 'sentences' };
  return data === INVALID_JSON ? { kind: 'invalid json' } : { kind: 'json', data };
}
