/** Decides what kind of answer a text is, so that it can be compared as that kind. */
import type { Json } from '../json';
import { splitInlineReasoning } from '../probes/inline-reasoning';
import { asksForCode, codeIn, inlineCodeIn, isQuotedFrom, type Code } from './code';
import { asksForJson, INVALID_JSON, jsonIn } from './data';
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
const OPENS_WITH_VERDICT = /^[\s*]{0,9}(?:yes|no)\**[,.!:]/i;
// Asked why the user's own code fails, a model answers with the mended code.
const ASKS_FOR_WORDS =
  /^\s*(?:explain|describe|how does|what is an? \w+(?: in \w+)?\?|why\b(?![^?]{0,200}\b(?:my|this|I)\b))|\bdifference between\b/i;
const WORK = 'write|implement|fix|give|show|generate|create|refactor|convert|rewrite|optimi[sz]e';
const ASKS_FOR_WORK = new RegExp(String.raw`\b(?:${WORK}|how (?:do|can) I)\b`, 'i');
// These have the form of a yes-or-no question, but a bare yes would not answer them.
const ASKS_FOR_A_WAY = new RegExp(
  String.raw`\b(?:(?:can|could|would|will) you (?:please )?(?:${WORK}|help)|is there an?y? (?:\w+ )?way)\b`,
  'i',
);

/** Tells whether the reply to a prompt is in words, so that any code would only illustrate it. */
function wantsWords(prompt: string): boolean {
  if (ASKS_FOR_WORDS.test(prompt) && !ASKS_FOR_WORK.test(prompt)) return true;
  const wants = wantedBy(prompt);
  if (wants === 'verdict') return !ASKS_FOR_A_WAY.test(prompt);
  return (wants === 'number' || wants === 'name') && !asksForCode(prompt);
}

/** Code is not the answer where it illustrates a reply in words, or only repeats the prompt. */
function codeThatAnswers(answer: string, prompt: string): Code | undefined {
  const code = codeIn(answer, prompt);
  const mayQuote = !code && answer.length <= LONGEST_AROUND_INLINE_CODE && asksForCode(prompt);
  const inline = mayQuote ? inlineCodeIn(answer) : undefined;
  const found = code ?? (inline?.blocks.length === 1 ? inline : undefined);
  if (!found || found.text === answer.trimEnd() || ONLY_INTRODUCES.test(withoutFences(answer)))
    return found;
  return wantsWords(prompt) || isQuotedFrom(prompt, found) ? undefined : found;
}

/** Tells which is the answer where there is both: the JSON, or code that makes or uses it. */
function putsJsonFirst(answer: string, prompt: string): boolean {
  if (/^\s*(?:```json\s*)?[{[]/.test(answer)) return true;
  const place = answer.search(/```json/i);
  const isFirstBlock = place === answer.indexOf('```');
  return place >= 0 && (!asksForCode(prompt) || (isFirstBlock && asksForJson(prompt)));
}

export function contentOf(text: string, prompt: string): AnswerContent {
  const calls = callsIn(text);
  if (calls) return { kind: 'calls', calls };
  // A draft of JSON or code in the model's reasoning is not its answer.
  const answer = splitInlineReasoning({ text, reasoning: '' }).text;
  // After "No," in reply to a question, JSON that nobody asked for only shows what is meant.
  const isVerdict = OPENS_WITH_VERDICT.test(answer) && !asksForJson(prompt) && wantsWords(prompt);
  const data = isVerdict ? undefined : jsonIn(answer, prompt);
  const isData = data !== undefined && putsJsonFirst(answer, prompt);
  const code = isData ? undefined : codeThatAnswers(answer, prompt);
  if (code) return { kind: 'code', code };
  if (data === undefined) return { kind: 'sentences' };
  return data === INVALID_JSON ? { kind: 'invalid json' } : { kind: 'json', data };
}
