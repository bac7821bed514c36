/** What varies between a run's answers, in the terms of their kind. */
import { shorten } from '../text';
import { fieldsOfContent } from './answer';
import { tallyClaims, type ClaimTally } from './claims';
import { diffCode, relateCode, type Code, type DiffLine } from './code';
import {
  asksForJson,
  FIELD_STATES,
  tallyFields,
  TOOLS_FIELD,
  type FieldTally,
  type ValueTally,
} from './data';
import { contentOf, type AnswerContent } from './kinds';
import type { ScoringRequest } from './method';
import { countUnassessed, type PairScores } from './pairs';

export interface CodeVersion {
  /** The indexes of the answers that give it. */
  answers: number[];
  /** How it differs from the most common version, which itself has no lines here. */
  diff: DiffLine[];
}

export type Variation =
  | {
      kind: 'fields';
      /** The fields that vary and count come first. */
      fields: FieldTally[];
      /** How many fields there are, including those that are not listed. */
      total: number;
    }
  | { kind: 'code'; versions: CodeVersion[]; withoutCode: number }
  | { kind: 'claims'; claims: ClaimTally[] };

const MOST_FIELDS = 200;
const FORM_FIELD = '(form)';
const FIELDS_IN_LABEL = 4;
const LABEL_LENGTH = 80;
const SHORT_ANSWER_WORDS = 3;

const indexesOf = (
  contents: AnswerContent[],
  wanted: (content: AnswerContent) => boolean,
): number[] => contents.flatMap((content, index) => (wanted(content) ? index : []));

const isDecisive = ({ state }: FieldTally): boolean => state === 'differs';

/** Adds the answers of other kinds to the row of tools, or to a row for the answers' form. */
function withOtherKinds(
  fields: FieldTally[],
  contents: AnswerContent[],
  kind: 'calls' | 'json',
): FieldTally[] {
  const isInvalid = (content: AnswerContent): boolean =>
    kind === 'json' && content.kind === 'invalid json';
  const others: ValueTally[] = [
    { text: 'Invalid JSON', answers: indexesOf(contents, isInvalid) },
    {
      text: kind === 'json' ? 'No JSON' : 'No tool call',
      answers: indexesOf(contents, (content) => content.kind !== kind && !isInvalid(content)),
    },
  ].filter(({ answers }) => answers.length > 0);
  if (others.length === 0) return fields;
  const [tools, ...rest] = fields;
  const own =
    kind === 'calls'
      ? tools!.values
      : [{ text: 'JSON', answers: indexesOf(contents, (content) => content.kind === kind) }];
  const path = kind === 'calls' ? TOOLS_FIELD : FORM_FIELD;
  const values = [...own, ...others].sort((a, b) => b.answers.length - a.answers.length);
  return [
    { path, name: path, role: 'exact', fixed: true, state: 'differs', values },
    ...(kind === 'calls' ? rest : fields),
  ];
}

function variationOfFields(
  contents: AnswerContent[],
  kind: 'calls' | 'json',
  { prompt, fields: rules }: ScoringRequest,
): Variation {
  const tally = (keepsOrder: boolean): FieldTally[] =>
    tallyFields(
      contents.map((content) =>
        content.kind === kind ? fieldsOfContent(content, { prompt, rules, keepsOrder }) : undefined,
      ),
    );
  // One changed item can sort a list in another way, and then every item would seem to vary.
  const [sorted, written] = [tally(false), tally(true)];
  const best =
    written.filter(isDecisive).length <= sorted.filter(isDecisive).length ? written : sorted;
  const rank = ({ state }: FieldTally): number => FIELD_STATES.indexOf(state);
  const fields = withOtherKinds(best, contents, kind).sort((a, b) => rank(a) - rank(b));
  return { kind: 'fields', fields: fields.slice(0, MOST_FIELDS), total: fields.length };
}

function variationOfCode(contents: AnswerContent[]): Variation {
  const versions: { code: Code; answers: number[] }[] = [];
  contents.forEach((content, index) => {
    if (content.kind !== 'code') return;
    const same = versions.find(({ code }) => relateCode(code, content.code) === 'same');
    if (same) same.answers.push(index);
    else versions.push({ code: content.code, answers: [index] });
  });
  versions.sort((a, b) => b.answers.length - a.answers.length);
  return {
    kind: 'code',
    versions: versions.map(({ code, answers }, place) => ({
      answers,
      diff: place > 0 ? diffCode(versions[0]!.code, code) : [],
    })),
    withoutCode: indexesOf(contents, ({ kind }) => kind !== 'code').length,
  };
}

/** Returns undefined for short answers, since their groups already say what varies. */
export function variationOf(request: ScoringRequest, pairs: PairScores): Variation | undefined {
  const { answers, prompt } = request;
  const contents = answers.map((answer) => contentOf(answer, prompt));
  const count = (kind: AnswerContent['kind']): number =>
    indexesOf(contents, (content) => content.kind === kind).length;
  if (count('calls') > 0) return variationOfFields(contents, 'calls', request);
  if (
    count('json') > 0 &&
    (asksForJson(prompt) || count('json') >= count('sentences') + count('code'))
  )
    return variationOfFields(contents, 'json', request);
  if (count('code') > 0 && count('code') >= count('sentences')) return variationOfCode(contents);

  const isShort = (answer: string): boolean =>
    answer.split(/\s+/, SHORT_ANSWER_WORDS + 1).length <= SHORT_ANSWER_WORDS;
  const isProse = countUnassessed(pairs) > 0 || pairs.claims !== undefined;
  if (
    count('sentences') === 0 ||
    (!isProse && (!pairs.conflicts?.length || answers.every(isShort)))
  )
    return undefined;
  const claims = tallyClaims(request, pairs);
  const isTelling = isProse
    ? claims.length > 0
    : claims.some(({ conflictsWith }) => conflictsWith.length > 0);
  return isTelling ? { kind: 'claims', claims } : undefined;
}

/** Names what sets a group of answers apart from the others, where `variation` shows that. */
export function distinctionOf(
  members: readonly number[],
  variation: Variation | undefined,
): string | undefined {
  const isShared = ({ answers }: { answers: number[] }): boolean =>
    members.every((member) => answers.includes(member));
  if (variation?.kind === 'claims') {
    const claim = variation.claims.find((one) => one.conflictsWith.length > 0 && isShared(one));
    return claim && shorten(claim.text, LABEL_LENGTH);
  }
  if (variation?.kind === 'code') {
    const place = variation.versions.findIndex(isShared);
    const diff = variation.versions[place === 0 ? 1 : place]?.diff;
    const line = diff?.find(({ change }) => change === (place === 0 ? 'removed' : 'added'));
    return line && shorten(line.text, LABEL_LENGTH);
  }
  if (variation?.kind !== 'fields') return undefined;
  const parts = variation.fields.filter(isDecisive).flatMap(({ path, tool, fixed, values }) => {
    const value = values.find(isShared);
    if (!value || (path === FORM_FIELD && value.text === 'JSON')) return [];
    return fixed
      ? value.text!
      : `${path.slice(tool?.length).replace(/^\./, '')}: ${value.text ?? 'missing'}`;
  });
  return shorten(parts.slice(0, FIELDS_IN_LABEL).join(', '), LABEL_LENGTH) || undefined;
}
