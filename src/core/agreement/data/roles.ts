/** How a field counts, judged by its name and its value unless the user has said. */
import type { Json, JsonMap } from '../../json';
import { isBareCode } from '../code';
import type { FieldRule } from '../field-rules';

/**
 * - `exact`: code, a path or a URL, in which every character but the layout of code counts.
 * - `label`: a label, number or flag, which decides.
 * - `answer`: the reply to the prompt itself, which must agree as a plain answer would.
 * - `phrase`: words that must agree, but may be put in another way.
 * - `text`: free text, which counts only where it conflicts.
 * - `explains`: the model's reasons, which do not count.
 * - `ignored`: a field that the user has set aside.
 */
export type FieldRole = 'exact' | 'label' | 'answer' | 'phrase' | 'text' | 'explains' | 'ignored';

// All that lies within a field of these names is reasoning, its numbers and its structure too.
const REASONING =
  'reasoning|rationale|explanation|justification|thought|thinking|scratchpad|explicaci[oó]n|explication|justificaci[oó]n|begründung|erklärung';
const EXPLAINING = `${REASONING}|reason|analysis|note|comment|commentary|remark|why|because|evidence|feedback|critique|motivo|raz[oó]n|raison|grund|理由|原因`;
const EXPLAINS = new RegExp(`^(?:${EXPLAINING})s?$`);
const HOLDS_REASONING = new RegExp(`^(?:chain of )?(?:${REASONING})s?(?: steps| process)?$`);
const PARTLY_EXPLAINS = new RegExp(String.raw`\b(?:${EXPLAINING})s?\b`);
// `reason_code` and `comment_author` hold labels, whatever their first word.
const LABEL = /\b(?:type|category|code|label|status|id|author|name|date)s?$/;
const EXACT =
  /\b(?:command|cmd|sql|code|script|path|file|filename|url|regex|pattern|expression|formula|password|token)$|\bcommands$/;
const ANSWER = /\b(?:answer|response|reply|translation)$/;
const SEARCH = /\b(?:q|query|question|search|keywords)$/;
const FREE_TEXT = /\b(?:summary|details?|message|body|overview)$/;
// A short one may name a thing, as on an invoice or a timetable, and a long one is free text.
const NAMES_OR_TELLS = /\b(?:description|subject)$/;
const TITLE = /\b(?:title|headline)$/;
// However long it is, such a text is what the model was asked for.
const DECIDES = /\b(?:decision|verdict|diagnosis|address|translated \w+)$/;

const LONGEST_LABEL = 3;
const LONGEST_PHRASE = 7;
const UNSPACED_SENTENCE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}，、]{15}|。/u;
// The start of a text is enough to tell a label from a sentence.
const SAMPLED = 300;

/** Turns `riskReason` and `risk_reason` into "risk reason". */
export function wordsOfName(name: string): string {
  return name.replace(/(?<=[a-z])(?=[A-Z])|[_-]/g, ' ').toLowerCase();
}

/** Names, titles and addresses are capitalised, so the words in lower case tell a sentence. */
export function roleByShape(value: string): FieldRole {
  const words = value.trim().slice(0, SAMPLED).split(/\s+/);
  const plain = words.filter((word) => /^(?!\p{Lu})\p{L}/u.test(word)).length;
  if (UNSPACED_SENTENCE.test(value.slice(0, SAMPLED))) return 'text';
  if (plain >= 2 && /[.!?]["')]?$/.test(words.at(-1)!)) return 'text';
  if (words.length <= LONGEST_LABEL || plain < LONGEST_LABEL) return 'label';
  return words.length <= LONGEST_PHRASE ? 'phrase' : 'text';
}

function roleOfText(name: string, value: string): FieldRole {
  const words = value.trim().slice(0, SAMPLED).split(/\s+/).length;
  if (EXPLAINS.test(name)) return 'explains';
  // `finish_reason` holds a label.
  if (PARTLY_EXPLAINS.test(name) && !LABEL.test(name) && words !== 1) return 'explains';
  if (EXACT.test(name) || /^(?:SELECT|INSERT|UPDATE|DELETE) /.test(value)) return 'exact';
  if (ANSWER.test(name)) return 'answer';
  if (words === 1) return roleByShape(value);
  if (FREE_TEXT.test(name)) return 'text';
  if (isBareCode(value.slice(0, SAMPLED))) return 'exact';
  if (SEARCH.test(name) || (TITLE.test(name) && words > 2)) return 'phrase';
  const shape = roleByShape(value);
  if (NAMES_OR_TELLS.test(name)) return shape === 'label' ? 'phrase' : 'text';
  return shape === 'text' && DECIDES.test(name) ? 'phrase' : shape;
}

/** Tells whether all that an object holds under `key` is the model's way to its answer. */
export function holdsReasoning(key: string, holder: JsonMap): boolean {
  const name = wordsOfName(key);
  return (
    HOLDS_REASONING.test(name) ||
    (name === 'steps' && Object.keys(holder).some((other) => wordsOfName(other) === 'final answer'))
  );
}

/** What is known of a value's place. */
export interface Surroundings {
  key: string;
  rule?: FieldRule;
  tool?: string;
  /** Whether it lies within a field that holds reasoning. */
  isReasoning?: boolean;
}

export function roleOf(value: Json, { key, rule, tool, isReasoning }: Surroundings): FieldRole {
  if (rule === 'ignore') return 'ignored';
  if (isReasoning && rule === undefined) return 'explains';
  const name = wordsOfName(key);
  const isEmpty = value === null || (Array.isArray(value) && value.length === 0);
  if (typeof value !== 'string')
    return isEmpty && rule === undefined && EXPLAINS.test(name) ? 'explains' : 'label';
  const role = roleOfText(name, value);
  // The `note` of `add_note` is what the call is for, and explains nothing.
  const isPayload = role === 'explains' && wordsOfName(tool ?? '').includes(name);
  if ((rule === undefined && !isPayload) || (role !== 'explains' && role !== 'text')) return role;
  return rule !== undefined && roleByShape(value) === 'label' ? 'label' : 'phrase';
}
