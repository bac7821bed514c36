/** Reads the prompt, the responses and the other values of one row of recorded answers. */
import { isChatMessage, problemWithReply, replyOf, type Reply } from '../../agreement/chat-message';
import { readRules, RULES_IN_WORDS, type FieldRules } from '../../agreement/field-rules';
import { isJsonMap } from '../../json';
import type { Expected } from '../../probes/expected';
import { promptOf, type ChatMessage } from '../../probes/request';
import { formatCount } from '../../text';
import type { Pass } from '../pass';
import { quote } from '../refusal';
import { describeBadCell } from '../table/columns';
import type { RecordedAnswers } from '../types';
import { NOTES_KEY, readRunNotes } from './run-notes';

export const ANSWER_KEYS = [
  'prompt',
  'messages',
  'responses',
  'expected',
  'fields',
  NOTES_KEY,
] as const;
export type GivenAnswers = Partial<Record<(typeof ANSWER_KEYS)[number], unknown>>;

// Every pair is compared, so the work grows with the square of this.
export const MOST_ANSWERS = 200;
// Beside `content`, any other key may mean that the object is itself the model's JSON answer.
const MESSAGE_KEY = /^(content|refusal|annotations|audio|id|name|finish_reason|reasoning\w*)$/;

/** What is wrong with a value. It is returned, since throwing is slow on a million bad rows. */
export class Problem {
  constructor(readonly text: string) {}
}

function problemWith(name: string, value: unknown, expected: string): Problem {
  return new Problem(
    value === undefined
      ? `${name} is missing; expected ${expected}`
      : describeBadCell(name, value, expected),
  );
}

function allOf<Item>(items: (Item | Problem)[]): Item[] | Problem {
  return items.find((item) => item instanceof Problem) ?? (items as Item[]);
}

/** Reads a missing value as blank text. A list or an object is not text, and gives undefined. */
function asText(value: unknown): string | undefined {
  if (value === null || value === undefined) return '';
  const isScalar =
    typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean';
  return isScalar ? String(value) : undefined;
}

function responseOf(given: unknown, index: number): string | Reply | Problem {
  const name = `answer ${index + 1} of responses`;
  if (!isChatMessage(given)) {
    const expected = 'text (JSON too, as a string) or a chat message with content or tool_calls';
    return asText(given) ?? problemWith(name, given, expected);
  }
  const problem = problemWithReply(given);
  if (problem) return new Problem(`${name} cannot be read: ${problem}`);
  const reply = replyOf(given);
  return reply.toolCalls || reply.refusal ? reply : reply.text;
}

export function strayKeyOf(given: unknown): string | undefined {
  if (!isJsonMap(given) || !('content' in given)) return undefined;
  if (['role', 'tool_calls', 'function_call'].some((key) => key in given)) return undefined;
  return Object.keys(given).find((key) => !MESSAGE_KEY.test(key));
}

function responsesOf(given: unknown, pass: Pass): RecordedAnswers['responses'] | Problem {
  if (!Array.isArray(given)) return problemWith('responses', given, 'a list of answers');
  if (given.length === 0 || given.length > MOST_ANSWERS) {
    return new Problem(
      `responses holds ${formatCount(given.length)} answers; expected 1 to ${MOST_ANSWERS}`,
    );
  }
  const stray = given.map(strayKeyOf).find(Boolean);
  if (stray) {
    pass.doubtRow(
      'stray key',
      `an answer has ${quote(stray)} beside its content, and only the content was compared. If the whole object is the answer, write it as a string`,
    );
  }
  return allOf(given.map(responseOf));
}

/** A logged conversation is only shown and never sent, so it may have any roles and any content. */
function messagesOf(name: string, given: unknown): ChatMessage[] | Problem {
  if (!Array.isArray(given)) return problemWith(name, given, 'a list of chat messages');
  if (given.length === 0) return new Problem(`${name} is empty; expected a list of chat messages`);
  return allOf(
    given.map((message: unknown, index) => {
      const place = `message ${index + 1} of ${name}`;
      if (!isJsonMap(message))
        return problemWith(place, message, 'an object with role and content');
      const { role } = message;
      return typeof role === 'string' && role.trim()
        ? { ...message, role }
        : problemWith(`the role of ${place}`, role, 'text such as "user"');
    }),
  );
}

function questionOf(
  given: GivenAnswers,
  pass: Pass,
): Pick<RecordedAnswers, 'prompt' | 'messages'> | Problem {
  const name = Array.isArray(given.prompt) ? 'prompt' : 'messages';
  const prompt = given.prompt === undefined ? undefined : asText(given.prompt);
  if (given[name] === undefined || given[name] === null) {
    const expected = 'the text that was asked, or a conversation under messages';
    return prompt === undefined ? problemWith('prompt', given.prompt, expected) : { prompt };
  }
  const messages = messagesOf(name, given[name]);
  if (!(messages instanceof Problem))
    return { prompt: prompt?.trim() ? prompt : promptOf(messages), messages };
  if (prompt === undefined) return messages;
  pass.doubtRow('messages', `${messages.text}. The prompt was read without the conversation`);
  return { prompt };
}

export function expectedOf(given: unknown): Expected | undefined | Problem {
  if (isJsonMap(given)) return Object.keys(given).length > 0 ? given : undefined;
  const texts = allOf(
    (Array.isArray(given) ? given : [given]).map(
      (item: unknown, index) =>
        asText(item) ??
        problemWith(`item ${index + 1} of expected`, item, 'text, a number, true or false'),
    ),
  );
  if (texts instanceof Problem) return texts;
  const filled = texts.filter((text) => text.trim());
  return Array.isArray(given) && filled.length > 0 ? filled : filled[0];
}

/** A bad rule only warns, because a log may have a column named `fields` for its own ends. */
function fieldRulesOf(given: unknown, pass: Pass): FieldRules | undefined {
  const leaveOut = ({ text }: Problem): void => pass.doubtRow('fields', `${text}. It was left out`);
  if (!isJsonMap(given)) {
    if (asText(given) !== '')
      leaveOut(problemWith('fields', given, 'an object such as {"reason": "ignore"}'));
    return undefined;
  }
  const { rules, bad } = readRules(given);
  if (bad) leaveOut(problemWith(`the rule for ${quote(bad[0])} in fields`, bad[1], RULES_IN_WORDS));
  return rules;
}

function holdsRoundedNumber(value: unknown): boolean {
  if (typeof value === 'number') return Number.isInteger(value) && !Number.isSafeInteger(value);
  return typeof value === 'object' && Object.values(value ?? {}).some(holdsRoundedNumber);
}

export function warnOfRounding(values: unknown[], pass: Pass): void {
  if (!holdsRoundedNumber(values)) return;
  pass.doubtRow(
    'rounded number',
    'a number of 16 digits or more was rounded, so two long ids may look alike. Write it, or the arguments that hold it, as a string',
  );
}

/** Returns the answers of a row, or what is wrong with it. */
export function readAnswers(given: GivenAnswers, pass: Pass): RecordedAnswers | string {
  const responses = responsesOf(given.responses, pass);
  if (responses instanceof Problem) return responses.text;
  const question = questionOf(given, pass);
  if (question instanceof Problem) return question.text;
  const expected = expectedOf(given.expected);
  if (expected instanceof Problem) return expected.text;
  warnOfRounding([given.responses, given.expected], pass);
  const fields = fieldRulesOf(given.fields, pass);
  const notes = readRunNotes(given[NOTES_KEY], responses.length);
  if (typeof notes === 'string') return notes;
  const { prompt, messages } = question;
  return { prompt, messages, responses, expected, fields, ...notes };
}
