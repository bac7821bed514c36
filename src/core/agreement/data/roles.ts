/** How a field counts, judged by its name and its value unless the user has said. */
import type { Json } from '../../json';
import type { FieldRule } from '../field-rules';

/**
 * - `exact`: a command or an address, in which every character counts.
 * - `label`: a label, number or flag, which decides.
 * - `answer`: the reply to the prompt itself, which must agree as a plain answer would.
 * - `phrase`: words that must agree, but may be put in another way.
 * - `text`: free text, which counts only where it conflicts.
 * - `explains`: the model's reasons, which do not count.
 * - `ignored`: a field that the user has set aside.
 */
export type FieldRole = 'exact' | 'label' | 'answer' | 'phrase' | 'text' | 'explains' | 'ignored';

const EXPLAINING =
  'reason|reasoning|rationale|explanation|justification|analysis|thought|thinking|note|comment|commentary|remark|why|because|evidence|feedback|critique';
const EXPLAINS = new RegExp(`^(?:${EXPLAINING})s?$`);
const PARTLY_EXPLAINS = new RegExp(String.raw`\b(?:${EXPLAINING})s?\b`);
const EXACT =
  /\b(?:command|cmd|sql|code|script|path|file|filename|url|regex|pattern|expression|password|token)$/;
const ANSWER = /\b(?:answer|response|reply|translation)$/;
const SEARCH = /\b(?:q|query|question|search|keywords)$/;
const FREE_TEXT = /\b(?:summary|description|details?|message|body|subject|overview)$/;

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
function roleByShape(value: string): FieldRole {
  const words = value.trim().slice(0, SAMPLED).split(/\s+/);
  const plain = words.filter((word) => /^(?!\p{Lu})\p{L}/u.test(word)).length;
  if (UNSPACED_SENTENCE.test(value.slice(0, SAMPLED))) return 'text';
  if (plain >= 2 && /[.!?]["')]?$/.test(words.at(-1)!)) return 'text';
  if (words.length <= LONGEST_LABEL || plain < LONGEST_LABEL) return 'label';
  return words.length <= LONGEST_PHRASE ? 'phrase' : 'text';
}

function roleOfText(name: string, value: string): FieldRole {
  const hasWords = /\S\s+\S/.test(value.slice(0, SAMPLED));
  if (EXPLAINS.test(name)) return 'explains';
  // `finish_reason` and `reason_code` hold labels.
  if (PARTLY_EXPLAINS.test(name) && hasWords) return 'explains';
  if (EXACT.test(name) || /^(?:SELECT|INSERT|UPDATE|DELETE) /.test(value)) return 'exact';
  if (ANSWER.test(name)) return 'answer';
  if (SEARCH.test(name) && hasWords) return 'phrase';
  return FREE_TEXT.test(name) && hasWords ? 'text' : roleByShape(value);
}

export function roleOf(key: string, value: Json, rule: FieldRule | undefined): FieldRole {
  if (rule === 'ignore') return 'ignored';
  const name = wordsOfName(key);
  const isEmpty = value === null || (Array.isArray(value) && value.length === 0);
  if (typeof value !== 'string')
    return isEmpty && !rule && EXPLAINS.test(name) ? 'explains' : 'label';
  const role = roleOfText(name, value);
  if (rule === undefined || (role !== 'explains' && role !== 'text')) return role;
  return roleByShape(value) === 'label' ? 'label' : 'phrase';
}
