/** Reads the values that a record holds for one call, wherever in the record they were found. */
import { isChatMessage, problemWithReply, replyOf } from '../../agreement/chat-message';
import { isJsonMap, type Json, type JsonMap } from '../../json';
import type { ChatMessage } from '../../probes/request';
import { readExpected } from '../../probes/typed-expected';
import { isMissing } from '../cells/numbers';
import { expectedOf, Problem, strayKeyOf, warnOfRounding } from '../cells/recorded-answers';
import type { Pass } from '../pass';
import { parseLoosely } from '../text/loose-json';
import type { LoggedAnswer, LoggedReply } from './logged-answer';

/** Each value is as the record had it: a cell's text, or any JSON. */
export interface AnswerValues {
  /** Text, a list of chat messages or the JSON text of one, or a request with `messages`. */
  prompt?: unknown;
  system?: unknown;
  /** The log's id for the question. */
  id?: unknown;
  /** Text, a number, a chat message, a whole completion, or the model's own JSON. */
  answer?: unknown;
  expected?: unknown;
  model?: unknown;
  time?: unknown;
  run?: unknown;
  /** An error's text or object, or a flag. */
  error?: unknown;
  /** A word such as "error", or an HTTP status. */
  status?: unknown;
  finishReason?: unknown;
  latencyMs?: number;
  cached?: unknown;
}

const CHAT_AS_TEXT = /^\s*[[{].*["'](role|choices)["']\s*:/s;
const NO = /^(false|no|n|f|0|0\.0|ok|success|miss|-|\{\}|\[\])$/i;
const YES = /^(true|yes|y|t|1|1\.0|hit|cached)$/i;
const FAILED_STATUS =
  /^[45]\d\d\b|error|exception|time(d[ _-]?)?out|cancel|abort|rate[ _-]?limit|unavailable|overloaded/i;
const FAILED_OR_GRADED = /^fail(ed|ure)?$/i;

function textOf(value: unknown): string {
  if (typeof value === 'string') return value;
  return value === null || value === undefined ? '' : JSON.stringify(value);
}

function nameOf(value: unknown): string | undefined {
  return textOf(value).trim() || undefined;
}

/** A table has to hold a conversation or a completion as text, in JSON or as Python prints it. */
function parsedIfChat(value: unknown): unknown {
  return typeof value === 'string' && CHAT_AS_TEXT.test(value) ? parseLoosely(value) : value;
}

function isMessage(value: unknown): value is ChatMessage {
  return isJsonMap(value) && typeof value.role === 'string';
}

/** OpenTelemetry and Gemini log a message as `parts`, whose text may stand under `content`. */
function withContent(message: ChatMessage): ChatMessage {
  const { parts, ...rest } = message;
  if ('content' in message || !Array.isArray(parts)) return message;
  const content = parts.map((part) =>
    isJsonMap(part) && part.type === 'text'
      ? { type: 'text', text: part.text ?? part.content ?? '' }
      : part,
  );
  return { ...rest, content };
}

function messagesIn(value: unknown): ChatMessage[] | undefined {
  if (isMessage(value)) return [withContent(value)];
  const list = isJsonMap(value) ? value.messages : value;
  return Array.isArray(list) && list.length > 0 && list.every(isMessage)
    ? list.map(withContent)
    : undefined;
}

function questionIn({ prompt, system }: AnswerValues): Pick<LoggedAnswer, 'prompt' | 'messages'> {
  const messages = messagesIn(parsedIfChat(prompt));
  const text = messages ? undefined : textOf(prompt);
  if (isMissing(system) || text === '') return { prompt: text, messages };
  const asked = messages ?? [{ role: 'user', content: text! }];
  return { messages: [{ role: 'system', content: textOf(system) }, ...asked] };
}

function isTextPart(part: unknown): boolean {
  return isJsonMap(part) && part.type === 'text' && typeof part.text === 'string';
}

/** A choice of the older completions API has `text` and `index` in place of a message. */
function asChatChoice(choice: Json): Json {
  const isText = isJsonMap(choice) && typeof choice.text === 'string' && 'index' in choice;
  return isText ? { ...choice, content: choice.text! } : choice;
}

/** Finds the messages or choices in an answer. Any other JSON is what the model wrote. */
function choicesIn(value: unknown): JsonMap[] | undefined {
  if (Array.isArray(value))
    return value.some(isTextPart) ? [{ content: value }] : messagesIn(value)?.slice(-1);
  if (!isJsonMap(value)) return undefined;
  if (isMessage(value) && Array.isArray(value.parts)) return [withContent(value)];
  const choices = Array.isArray(value.choices) ? value.choices.map(asChatChoice) : [];
  if (choices.length > 0 && choices.every(isChatMessage)) return choices;
  return isChatMessage(value) && !strayKeyOf(value) ? [value] : undefined;
}

function repliesIn(answer: unknown): LoggedReply[] | Problem {
  const choices = choicesIn(parsedIfChat(answer));
  if (!choices) return [{ reply: textOf(answer) }];
  const problem = choices.map(problemWithReply).find(Boolean);
  if (problem) return new Problem(`the answer cannot be read: ${problem}`);
  return choices.map((choice) => ({
    reply: replyOf(choice),
    finishReason: nameOf(choice.finish_reason ?? choice.stop_reason),
  }));
}

function errorIn(error: unknown, hasAnswer: boolean): string | undefined {
  const text = textOf(isJsonMap(error) ? (error.message ?? error) : error).trim();
  if (isMissing(text) || NO.test(text)) return undefined;
  if (YES.test(text)) return 'The call failed.';
  // Any other number beside an answer measures how far off the answer was.
  const isMeasure = hasAnswer && Number.isFinite(Number(text)) && !FAILED_STATUS.test(text);
  return isMeasure ? undefined : text;
}

function failureIn({ answer, error, status }: AnswerValues): string | undefined {
  const hasAnswer = !['', '{}'].includes(textOf(answer));
  // A server's error often stands where its completion would have.
  const inPlace = isJsonMap(answer) && Object.keys(answer).length === 1 && answer.error;
  const told = errorIn(isJsonMap(inPlace) ? inPlace : error, hasAnswer);
  if (told) return told;
  const word = nameOf(status) ?? '';
  // Beside an answer, "fail" is a grader's verdict on that answer, which must still be scored.
  const isFailed = FAILED_STATUS.test(word) || (FAILED_OR_GRADED.test(word) && !hasAnswer);
  return isFailed ? `The call ended with the status ${word}.` : undefined;
}

/** Returns the answer that the values describe, or what is wrong with them, for `pass.badRow`. */
export function loggedAnswerOf(values: AnswerValues, pass: Pass): LoggedAnswer | string {
  const failure = failureIn(values);
  const replies: LoggedReply[] | Problem = failure ? [{ failure }] : repliesIn(values.answer);
  if (replies instanceof Problem) return replies.text;
  const given = values.expected;
  const expected = typeof given === 'string' ? readExpected(given.trim()) : expectedOf(given);
  if (expected instanceof Problem) return expected.text;
  warnOfRounding([values.answer, given], pass);
  const finishReason = nameOf(values.finishReason);
  const cached = YES.test(nameOf(values.cached) ?? '');
  for (const reply of replies) {
    reply.finishReason ??= finishReason;
    reply.cached = cached;
    reply.latencyMs = values.latencyMs;
  }
  const { prompt, messages } = questionIn(values);
  const [model, group, run] = [values.model, values.id, values.run].map(nameOf);
  return { model, prompt, messages, group, replies, expected, time: values.time, run };
}
