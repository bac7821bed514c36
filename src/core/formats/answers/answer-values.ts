/** Reads the values that a record holds for one call, wherever in the record they were found. */
import { problemWithReply, replyOf } from '../../agreement/chat-message';
import { isJsonMap, mapIn, type Json } from '../../json';
import type { ChatMessage } from '../../probes/request';
import { readExpected } from '../../probes/input/typed-expected';
import { isMissing } from '../cells/numbers';
import { expectedOf, Problem, warnOfRounding } from '../cells/recorded-answers';
import type { Pass } from '../pass';
import { quote } from '../refusal';
import { encodedOnce, isHollow } from '../text/held-json';
import { parseLoosely } from '../text/loose-json';
import { asText, questionIn } from '../tools/call-parts';
import { choicesIn, messagesIn } from './completions';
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
  /** The calls that the model made, where the record keeps them apart from its text. */
  toolCalls?: unknown;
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
  /** Other things that shape an answer, such as the temperature, by their headings. */
  settings?: Record<string, unknown>;
}

const CHAT_AS_TEXT =
  /^\s*[[{].*["'](role|choices|candidates|tool_calls|total_duration)["']\s*:|^\s*[[{].*["'](tool_use|function|function_call)["']/s;
const NO = /^(false|no|n|f|0|0\.0|ok|success|miss|-|\{\}|\[\])$/i;
const YES = /^(true|yes|y|t|1|1\.0|hit|cached)$/i;
const FAILED_STATUS =
  /^[45]\d\d\b|error|exception|time(d[ _-]?)?out|cancel|abort|rate[ _-]?limit|unavailable|overloaded/i;
const FAILED_OR_GRADED = /^fail(ed|ure)?$/i;
// Scripts often catch an exception and write it where the answer would have gone.
const CAUGHT =
  /^[\s[<(]*([\w.]{0,60}(error|exception)|(api|request) (error|failed))\s*([:\]>)-]|code\b)/i;
const OF_THE_CALL =
  /\b(40[0-38]|429|50[0234]|529)\b|rate.?limit|too many requests|timed out|timeout|connection|overloaded|quota|api.?key/i;
// LiteLLM writes this for every prompt and answer when its logging of messages is turned off.
const REDACTED = 'redacted-by-litellm';
const LONGEST_CAUGHT = 600;
const STAND_IN =
  /^\s*((nan|<na>|#n\/a|undefined|\[object Object\])\s*$|connection (error|refused|reset)|request timed out|rate limit (exceeded|reached)|too many requests|internal server error)/i;

function nameOf(value: unknown): string | undefined {
  return asText(value).trim() || undefined;
}

/** A table has to hold a conversation or a completion as text, in JSON or as Python prints it. */
function parsedIfChat(value: unknown): unknown {
  const held = encodedOnce(value);
  return typeof held === 'string' && CHAT_AS_TEXT.test(held) ? parseLoosely(held) : value;
}

/** A conversation that was saved after the call ends in the answer, which was not asked. */
function withoutAnswer(messages: ChatMessage[], [first]: LoggedReply[]): ChatMessage[] {
  const last = messages.at(-1)!;
  if (messages.length < 2 || !['assistant', 'model'].includes(last.role)) return messages;
  const said = replyOf(last);
  const answer = typeof first?.reply === 'string' ? first.reply : first?.reply?.text;
  return said.text.trim() === (answer ?? '').trim() ? messages.slice(0, -1) : messages;
}

function askedIn(
  values: AnswerValues,
  replies: LoggedReply[],
): Pick<LoggedAnswer, 'prompt' | 'messages'> {
  const request = parsedIfChat(values.prompt);
  const logged = messagesIn(request);
  const messages = logged && questionIn(withoutAnswer(logged, replies)).messages;
  const text = messages ? undefined : isHollow(values.prompt) ? '' : asText(values.prompt);
  const system = values.system ?? (messages && mapIn(request).system);
  if (isMissing(system) || text === '') return { prompt: text, messages };
  const asked = messages ?? [{ role: 'user', content: text! }];
  return { messages: [{ role: 'system', content: asText(system) }, ...asked] };
}

/** Returns undefined for a count of calls, or for a note about them. */
export function callsIn(given: unknown): Json[] | undefined {
  const calls = typeof given === 'string' && /^\s*[[{]/.test(given) ? parseLoosely(given) : given;
  if (typeof calls !== 'object' || !calls) return undefined;
  const list = [calls as Json].flat();
  return list.map((call) => (typeof call === 'string' ? { name: call } : call));
}

function repliesIn({ answer, toolCalls }: AnswerValues): LoggedReply[] | Problem {
  const reply = parsedIfChat(answer);
  const calls = callsIn(toolCalls);
  const choices = calls?.length
    ? [{ content: asText(answer), tool_calls: calls }]
    : choicesIn(reply);
  if (!choices) return [{ reply: asText(answer) }];
  const problem = choices.map(problemWithReply).find(Boolean);
  if (problem) return new Problem(`the answer cannot be read: ${problem}`);
  return choices.map((choice) => ({
    reply: replyOf(choice),
    finishReason: nameOf(choice.finish_reason ?? choice.stop_reason ?? choice.done_reason),
  }));
}

function errorIn(error: unknown, hasAnswer: boolean): string | undefined {
  const text = asText(isJsonMap(error) ? (error.message ?? error) : error).trim();
  if (isMissing(text) || NO.test(text)) return undefined;
  if (YES.test(text)) return 'The call failed.';
  // Any other number beside an answer measures how far off the answer was.
  const isMeasure = hasAnswer && Number.isFinite(Number(text)) && !FAILED_STATUS.test(text);
  return isMeasure ? undefined : text;
}

/** A model may be asked about errors, so only one that tells of the call itself is a failure. */
function caughtErrorIn(answer: unknown, pass: Pass): string | undefined {
  if (typeof answer !== 'string' || answer.length > LONGEST_CAUGHT) return undefined;
  const isCaught = CAUGHT.test(answer);
  if (isCaught && OF_THE_CALL.test(answer)) {
    pass.doubtRow('caught error', `the answer ${quote(answer)} was counted as a failed call`);
    return answer;
  }
  if (isCaught || STAND_IN.test(answer)) {
    pass.doubtRow(
      'stand-in',
      `${quote(answer)} was scored as an answer. If the call failed, leave the answer blank`,
    );
  }
  return undefined;
}

function failureIn({ answer, error, status }: AnswerValues, pass: Pass): string | undefined {
  const hasAnswer = !['', '{}'].includes(asText(answer));
  // A server's error often stands where its completion would have.
  const { error: inPlace, type, object, ...rest } = mapIn(answer);
  const isReply = type === 'error' || object === 'response' || Object.keys(rest).length === 0;
  const told = errorIn(isReply && isJsonMap(inPlace) ? inPlace : error, hasAnswer);
  if (told && typeof answer === 'string' && hasAnswer && !CAUGHT.test(answer)) {
    pass.doubtRow(
      'answer and error',
      `an answer was not scored, because the error ${quote(told)} stands beside it`,
    );
  }
  if (told) return told;
  const word = nameOf(status) ?? '';
  // Beside an answer, "fail" is a grader's verdict on that answer, which must still be scored.
  const isFailed = FAILED_STATUS.test(word) || (FAILED_OR_GRADED.test(word) && !hasAnswer);
  return isFailed ? `The call ended with the status ${word}.` : caughtErrorIn(answer, pass);
}

/** A reply names the model that served it, which is all that tells models apart in some logs. */
function settingsIn({ settings, model, answer }: AnswerValues): LoggedAnswer['settings'] {
  const served = model === undefined && choicesIn(answer) && mapIn(answer).model;
  if (!settings && !served) return undefined;
  const given = Object.entries({ ...settings, ...(served && { model: served }) });
  return Object.fromEntries(
    given.filter(([, value]) => !isMissing(value)).map(([name, value]) => [name, asText(value)]),
  );
}

/** Returns the answer that the values describe, or what is wrong with them, for `pass.badRow`. */
export function loggedAnswerOf(values: AnswerValues, pass: Pass): LoggedAnswer | string {
  const failure = failureIn(values, pass);
  const replies: LoggedReply[] | Problem = failure ? [{ failure }] : repliesIn(values);
  if (replies instanceof Problem) return replies.text;
  if (replies.some(({ reply }) => (typeof reply === 'string' ? reply : reply?.text) === REDACTED))
    return `the answer is ${quote(REDACTED)}, so the log did not keep what the model said`;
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
  const { prompt, messages } = askedIn(values, replies);
  const [model, group, run] = [
    values.model ?? (messages && mapIn(values.prompt).model),
    values.id,
    values.run,
  ].map(nameOf);
  const settings = settingsIn(values);
  return { model, prompt, messages, group, replies, expected, time: values.time, run, settings };
}
