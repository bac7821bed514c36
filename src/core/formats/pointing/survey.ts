/** Looks at the first records of an input, so that the user can point at their fields. */
import { isJsonMap, type JsonObject } from '../../json';
import { shorten } from '../../text';
import { checkNesting } from '../limits';
import { parsePath, valuesAt } from '../readers/json-path';
import { Refusal } from '../refusal';
import type { ImportChoices, Source } from '../types';
import { fieldReader, fieldsOf, fieldsOfAll, type Field } from './fields';
import { firstRecords, MOST_SURVEYED } from './first-records';
import { checkPointers } from './pointed-records';
import { OUTERMOST, rolesIn, type Pointers } from './roles';
import { suggest } from './suggestions';

const RECORDS_SHOWN = 20;
const VALUE_SHOWN = 300;
const MOST_LISTS = 20;
const DEEPEST_LIST = 6;
/** An item with one of these keys is a part of a call: a message, a choice or an attribute. */
const PART_KEYS = ['role', 'finish_reason', 'key'];

/** A field whose value is one short line of text. */
export interface ShownField extends Field {
  value: string;
}

export interface Survey {
  /** The paths at which there are records. `$` stands for the input's own rows. */
  lists: string[];
  /** The path of the records below: the one that was chosen, or else the likeliest. */
  list: string;
  /** The suggested fields come first in each, since a log may have dozens. */
  records: ShownField[][];
  /** The fields of more records than are shown, each with a value that it has. */
  fields: ShownField[];
  suggested: Pointers;
}

function listsIn(holders: JsonObject[], above = '', depth = 1): string[] {
  const inside = new Map<string, { isList: boolean; objects: JsonObject[] }>();
  for (const [key, value] of holders.flatMap((holder) => Object.entries(holder))) {
    const objects = (Array.isArray(value) ? value.slice(0, RECORDS_SHOWN) : [value]).filter(
      isJsonMap,
    );
    if (objects.length === 0 || PART_KEYS.some((part) => part in objects[0]!)) continue;
    const known = inside.get(key) ?? { isList: Array.isArray(value), objects: [] };
    if (known.objects.length < RECORDS_SHOWN) known.objects.push(...objects);
    inside.set(key, known);
  }
  return [...inside].flatMap(([key, { isList, objects }]) => {
    const path = /^[\w ]+$/.test(key) ? `${above && `${above}.`}${key}` : `${above}["${key}"]`;
    const deeper = depth < DEEPEST_LIST ? listsIn(objects, path, depth + 1) : [];
    return isList ? [path, ...deeper] : deeper;
  });
}

function recordsAt(outermost: JsonObject[], list: string): JsonObject[] {
  return valuesAt(outermost, parsePath(list)).slice(0, MOST_SURVEYED).filter(isJsonMap);
}

/**
 * The likeliest list has the most of the fields that were pointed at. After that, one of several
 * records beats a lone record, and then the one with the most fields that look like a log's.
 */
function likeliestList(outermost: JsonObject[], lists: string[], pointers: Pointers): string {
  if (lists.length === 1) return lists[0]!;
  const readers = rolesIn(pointers).map((role) => fieldReader(pointers[role]!));
  const scored = lists.map((list) => {
    const records = recordsAt(outermost, list).slice(0, RECORDS_SHOWN);
    const matched = readers.filter((read) => records.some((one) => read(one) !== undefined));
    const likely = Object.values(suggest(records)).filter((path) => !/\[-?\d\]/.test(path));
    return { list, score: matched.length * 100 + Number(records.length > 1) * 10 + likely.length };
  });
  return scored.reduce((best, each) => (each.score > best.score ? each : best)).list;
}

function shown({ path, value, depth }: Field): ShownField {
  const text = typeof value === 'string' ? value : JSON.stringify(value ?? null);
  return { path, value: shorten(text, VALUE_SHOWN), depth };
}

/** Checks what was pointed at and, if the user did not say where the records lie, adds that. */
export async function withRecordsPath(
  source: Source,
  choices: ImportChoices,
): Promise<ImportChoices> {
  checkPointers(choices);
  if (rolesIn(choices).length === 0 || choices.jsonPath) return choices;
  const { list = OUTERMOST } = (await surveyRecords(source, choices)) ?? {};
  return list === OUTERMOST ? choices : { ...choices, jsonPath: list };
}

/** Returns undefined if the input has no records with fields, or cannot be read at all. */
export async function surveyRecords(
  source: Source,
  choices: ImportChoices,
): Promise<Survey | undefined> {
  let outermost: JsonObject[];
  try {
    outermost = await firstRecords(source);
    checkNesting(outermost, 0);
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
  if (outermost.length === 0) return undefined;
  const lists = [OUTERMOST, ...listsIn(outermost.slice(0, RECORDS_SHOWN)).slice(0, MOST_LISTS)];
  const list = choices.jsonPath ?? likeliestList(outermost, lists, choices);
  const records = recordsAt(outermost, list);
  const fields = fieldsOfAll(records);
  const suggested = suggest(records, fields);
  const likely = Object.values(suggested);
  const rank = ({ path }: Field): number =>
    likely.includes(path) ? likely.indexOf(path) : likely.length;
  return {
    lists,
    list,
    records: records.slice(0, RECORDS_SHOWN).map((record) =>
      fieldsOf(record)
        .sort((a, b) => rank(a) - rank(b))
        .map(shown),
    ),
    fields: fields.map(shown),
    suggested,
  };
}
