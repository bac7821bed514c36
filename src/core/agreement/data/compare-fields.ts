/** Compares two answers field by field. */
import type { Json } from '../../json';
import { asCode, isBareCode, relateCode } from '../code';
import type { Relation } from '../method';
import {
  contradictEachOther,
  readSentences,
  relateSentences,
  type ParsedAnswer,
} from '../sentences';
import { keyOf, type DataField } from './fields';

/** Two texts whose wording differs, and of which it is not known whether they conflict. */
export interface OpenTexts {
  texts: [string, string];
  /** Whether they must say the same. Otherwise it is enough that they do not conflict. */
  mustAgree: boolean;
  /** The field that holds them, unless they are the whole answers. */
  path?: string;
}

// Binary fractions would put 0.8 and 0.7 more than 0.1 apart.
const ROUNDING = 1 + 1e-9;

const counts = ({ role }: DataField): boolean => role !== 'ignored' && role !== 'explains';

/** Returns a field's text. A list of texts is read as lines, since the other answer's may be free text. */
function textIn({ value }: Pick<DataField, 'value'>): string | undefined {
  const items = [value].flat();
  return items.every((item) => typeof item === 'string') ? items.join('\n') : undefined;
}

/** An answer's fields, with what comparing them needs more than once. */
export class FieldSet {
  readonly byPath: Map<string, DataField>;
  /** Whether any field decides by itself. If none does, the free text is the answer. */
  readonly decides: boolean;
  private readonly read = new Map<DataField, ParsedAnswer>();

  constructor(
    readonly fields: readonly DataField[],
    private readonly prompt: string,
  ) {
    this.byPath = new Map(fields.map((field) => [field.path, field]));
    this.decides = fields.some((field) => counts(field) && field.role !== 'text');
  }

  sentencesOf(field: DataField): ParsedAnswer {
    const known =
      this.read.get(field) ??
      readSentences(textIn(field)!, field.role === 'answer' ? this.prompt : '');
    this.read.set(field, known);
    return known;
  }
}

function isWithin(a: Json, b: Json, tolerance: number): boolean {
  if (Array.isArray(a) && Array.isArray(b))
    return a.length === b.length && a.every((item, index) => isWithin(item, b[index]!, tolerance));
  return typeof a === 'number' && typeof b === 'number'
    ? Math.abs(a - b) <= tolerance * ROUNDING
    : a === b;
}

function haveSameValue(a: DataField, b: DataField): boolean {
  if (a.value === b.value || keyOf(a) === keyOf(b)) return true;
  return typeof a.rule === 'number' && isWithin(a.value, b.value, a.rule);
}

const wordsIn = (text: string): string =>
  (text.toLowerCase().match(/\d+(?:[.,]\d+)+|[\p{L}\p{N}]+|[^\s.,]/gu) ?? []).join(' ');

const isSameCode = (a: string, b: string): boolean =>
  (isBareCode(a) || isBareCode(b)) && relateCode(asCode(a), asCode(b)) === 'same';

/** Compares one field, which at least one of the two answers has. */
export function compareField(
  path: string,
  first: FieldSet,
  second: FieldSet,
): Relation | OpenTexts {
  const [a, b] = [first.byPath.get(path), second.byPath.get(path)];
  const present = [a, b].filter((field) => field !== undefined);
  const has = (role: DataField['role']): boolean => present.some((field) => field.role === role);
  const isAllThereIs = !first.decides && !second.decides;
  if (has('ignored') || (!isAllThereIs && !present.some(counts))) return 'same';
  if (!a || !b) return 'differs';
  if (haveSameValue(a, b)) return 'same';
  // An explanation may be null or an empty list where the other answer gives one.
  const isBlank = present.some(({ value }) => value === null || textIn({ value }) === '');
  const [text, otherText] = [textIn(a), textIn(b)];
  const areTexts = text !== undefined && otherText !== undefined;
  if (has('explains') && !has('exact') && !isAllThereIs && (areTexts || isBlank)) return 'same';
  if (!areTexts || (a.role === 'label' && b.role === 'label')) return 'conflicts';
  if (has('exact')) return isSameCode(text, otherText) ? 'same' : 'conflicts';
  if (!text.trim() || !otherText.trim()) return 'differs';
  if (wordsIn(text) === wordsIn(otherText)) return 'same';

  const [one, other] = [first.sentencesOf(a), second.sentencesOf(b)];
  if (contradictEachOther(one, other)) return 'conflicts';
  const open: OpenTexts = {
    path,
    texts: [text, otherText],
    mustAgree: isAllThereIs || !has('text') || has('label'),
  };
  if (has('answer')) return relateSentences(one, other) ?? { ...open, mustAgree: true };
  return open;
}

/** Returns how the fields stand. It has no `relation` while texts that must agree are open. */
export function compareFields(
  first: FieldSet,
  second: FieldSet,
): { relation?: Relation; open: OpenTexts[] } {
  const open: OpenTexts[] = [];
  let differs = false;
  for (const path of new Set([...first.byPath.keys(), ...second.byPath.keys()])) {
    const found = compareField(path, first, second);
    if (found === 'conflicts') return { relation: found, open: [] };
    if (found === 'differs') differs = true;
    else if (found !== 'same') open.push(found);
  }
  if (differs) return { relation: 'differs', open: [] };
  return open.some(({ mustAgree }) => mustAgree) ? { open } : { relation: 'same', open };
}
