/** The default method. It decides what kind each answer is, and compares by that kind. */
import { shorten } from '../text';
import { relateCode, relateCodeToWords } from './code';
import {
  asksForJson,
  compareFields,
  fieldsOfCalls,
  fieldsOfJson,
  FieldSet,
  TOOLS_FIELD,
  valueInWords,
  type DataField,
  type LayoutOptions,
  type OpenTexts,
} from './data';
import type { FieldRules } from './field-rules';
import { contentOf, type AnswerContent } from './kinds';
import type { LocalMethod, Relation } from './method';
import { METHODS } from './methods';
import {
  readSentences,
  relateSentences,
  shortAnswerOf,
  wordingSimilarity,
  type ParsedAnswer,
} from './sentences';

const GIST_LENGTH = 60;
// Reading a longer text would take seconds, for the sake of a label.
const LONGEST_READ_FOR_GIST = 100_000;

/** One answer, read as its kind. Identical answers need no reading, so each part waits for its use. */
export class ReadAnswer {
  private laidOut?: { content: AnswerContent; fields?: FieldSet };
  private parsed?: ParsedAnswer;

  constructor(
    readonly text: string,
    readonly prompt: string,
    private readonly rules?: FieldRules,
  ) {}

  get content(): AnswerContent {
    return this.layOut().content;
  }

  /** The fields of JSON or of tool calls. */
  get fields(): FieldSet | undefined {
    return this.layOut().fields;
  }

  /** The one value of JSON such as `{"capital": "Canberra"}`, which can stand for the answer. */
  get soleValue(): string | undefined {
    if (this.content.kind !== 'json') return undefined;
    const { fields } = this.fields!;
    const sole =
      fields.length === 1 ? fields[0] : fields.find(({ path }) => /^answer$/i.test(path));
    return (
      sole &&
      [sole.value]
        .flat()
        .map((value) => valueInWords({ value }).replace(/^"|"$/g, ''))
        .join(', ')
    );
  }

  /** The answer read as sentences. That is slow, and data and code seldom need it. */
  get sentences(): ParsedAnswer {
    return (this.parsed ??= readSentences(this.soleValue ?? this.text, this.prompt));
  }

  private layOut(): { content: AnswerContent; fields?: FieldSet } {
    if (this.laidOut) return this.laidOut;
    const { text, prompt, rules } = this;
    const content = contentOf(text, prompt);
    return (this.laidOut = { content, fields: fieldsOfContent(content, { prompt, rules }) });
  }
}

/** Returns the fields of JSON or of tool calls, and undefined for the other kinds. */
export function fieldsOfContent(
  content: AnswerContent,
  options: LayoutOptions,
): FieldSet | undefined {
  if (content.kind === 'calls')
    return new FieldSet(fieldsOfCalls(content.calls, options), options.prompt);
  return content.kind === 'json'
    ? new FieldSet(fieldsOfJson(content.data, options), options.prompt)
    : undefined;
}

/** Compares an answer in sentences with one of another kind. */
function relateAcross(words: ReadAnswer, other: ReadAnswer): Relation | undefined {
  if (other.content.kind === 'code') return relateCodeToWords(other.content.code, words.text);
  // A program that asked for JSON cannot read the same answer in words.
  if (other.soleValue === undefined || asksForJson(other.prompt)) return 'differs';
  return relateSentences(words.sentences, other.sentences);
}

function relate(a: ReadAnswer, b: ReadAnswer, all: readonly ReadAnswer[]): Relation | undefined {
  if (a.text === b.text) return 'same';
  const [first, second] = [a.content, b.content];
  if (first.kind !== second.kind) {
    if (first.kind === 'sentences') return relateAcross(a, b);
    return second.kind === 'sentences' ? relateAcross(b, a) : 'differs';
  }
  if (a.fields && b.fields) return compareFields(a.fields, b.fields).relation;
  if (first.kind === 'code' && second.kind === 'code') return relateCode(first.code, second.code);
  if (first.kind === 'sentences') return relateSentences(a.sentences, b.sentences);
  // Invalid JSON is one group beside valid JSON. A run of nothing else must not look steady.
  return all.some(({ content }) => content.kind === 'json') ? 'same' : undefined;
}

/**
 * Returns the texts of a pair that only their meaning can settle: two answers in sentences that
 * `answer` left unassessed, or the free text in fields that otherwise agree.
 */
export function textsLeft(a: ReadAnswer, b: ReadAnswer): OpenTexts[] {
  if (a.fields && b.fields)
    return a.content.kind === b.content.kind ? compareFields(a.fields, b.fields).open : [];
  const isWords = ({ content, soleValue }: ReadAnswer): boolean =>
    content.kind === 'sentences' || soleValue !== undefined;
  if (!isWords(a) || !isWords(b) || relate(a, b, [])) return [];
  return [{ texts: [a.soleValue ?? a.text, b.soleValue ?? b.text], mustAgree: true }];
}

function similarity(a: ReadAnswer, b: ReadAnswer): number {
  if (!a.fields || !b.fields) return wordingSimilarity(a.sentences, b.sentences);
  const wordsAt = (fields: FieldSet, path: string): ParsedAnswer =>
    fields.sentencesOf(fields.byPath.get(path)!);
  return textsLeft(a, b)
    .filter(({ mustAgree }) => mustAgree)
    .reduce(
      (least, { path }) =>
        Math.min(least, wordingSimilarity(wordsAt(a.fields!, path!), wordsAt(b.fields!, path!))),
      1,
    );
}

export const answer = {
  ...METHODS.answer,
  needs: 'nothing',
  // A parsed answer takes about 25 bytes a character.
  mostCharacters: 20_000_000,
  prepare: (text: string, prompt: string, rules?: FieldRules): ReadAnswer =>
    new ReadAnswer(text, prompt, rules),
  relate,
  similarity,
} satisfies LocalMethod<ReadAnswer>;

/** Lists fields as "urgency: high, team: billing". */
function fieldsInWords(fields: readonly DataField[]): string {
  return fields
    .slice(0, GIST_LENGTH)
    .map((field) =>
      field.path === TOOLS_FIELD
        ? valueInWords(field)
        : `${field.path.slice(field.tool?.length).replace(/^\./, '')}: ${valueInWords(field)}`,
    )
    .join(', ');
}

function gistOfReading(reading: ReadAnswer): string | undefined {
  const { content, fields, soleValue } = reading;
  if (content.kind === 'invalid json') return 'Invalid JSON';
  if (content.kind === 'code') return content.code.text;
  if (!fields || soleValue !== undefined) return shortAnswerOf(reading.sentences) ?? soleValue;
  return (
    fieldsInWords(
      fields.fields.filter(({ role }) => !['text', 'explains', 'ignored'].includes(role)),
    ) || undefined
  );
}

/** A label for a group of answers: "Paris", "42" or "urgency: high", or else the start of the text. */
export function gistOf(text: string, prompt: string, rules?: FieldRules): string {
  const gist =
    text.length > LONGEST_READ_FOR_GIST
      ? undefined
      : gistOfReading(new ReadAnswer(text, prompt, rules));
  return shorten(gist ?? text, GIST_LENGTH);
}
