/** Guesses which fields of some records hold the prompt, the answer and so on. */
import { isHollow } from '../text/held-json';
import { parsePath } from '../readers/json-path';
import { fieldReader, fieldsOfAll, isEmpty, opened, type Field } from './fields';
import type { Pointers, Role } from './roles';

/** The last words of a path that suggest each role, without their separators and the best first. */
const NAMES: Record<Role, RegExp[]> = {
  promptField: [
    /^(prompt|prompttext|userprompt|messages|question|query|usermessage|userinput)$/,
    /^(inputs?|inputtext|request|requestbody|req|instruction|asked|ask|q|in|user)$/,
  ],
  answerField: [
    /^(outputmessages|actualoutput|modeloutput|modelresponse|completion|response|responsebody|responsetext|reply|outputs?|outputtext)$/,
    /^(answer|generation|generatedtext|prediction|assistant|said|resp|res|result|a|out)$/,
  ],
  valueField: [
    /^(value|val|v|y|score|reading|measurement)$/,
    /^(latency|duration|elapsed|took)(ms|s|seconds)?$/,
  ],
  modelField: [
    /^(model|modelname|lsmodelname|responsemodel|requestmodel|providedmodelname)$/,
    /^(modelid|modell|modelo|llm|engine|deployment|series|sensor|host)$/,
  ],
  timeField: [
    /^(starttime|starttimeunixnano|startedat|requestcreatedat|time|timestamp|ts)$/,
    /^(datetime|date|createdat|loggedat|created|when|at|t)$/,
  ],
  errorField: [
    /^(error|err|exception|failed|iserror)$/,
    /^(level|status|responsestatus|statuscode|success|ok)$/,
  ],
  expectedField: [
    /^(expected|expectedoutput|expectedanswer|reference|refanswer|groundtruth|target|gold)$/,
  ],
};

const NUMBER = /^\s*[-+$€£]?\d[\d.,]*(e[-+]?\d+)?\s*\S{0,3}$/i;
const DATE = /^\d{4}-\d\d-\d\d|^\d\d?[./]\d\d?[./]\d{4}/;
const EPOCH = /^1\d{9}(\d{3}){0,3}(\.\d+)?$/;
const COUNTS = /usage|tokens?|cost|price/i;

const isScalar = (value: unknown): value is string | number =>
  typeof value === 'string' || typeof value === 'number';
const isNumber = (value: unknown): boolean => isScalar(value) && NUMBER.test(String(value));
const isTime = (value: unknown): boolean =>
  isScalar(value) && (DATE.test(String(value)) || EPOCH.test(String(value)));
const isWritten = (value: unknown): boolean =>
  typeof value === 'string' ? value !== '' && !isNumber(value) && !isTime(value) : !!opened(value);

/** What a field must hold to be suggested, which tells a prompt from a count of its tokens. */
const FITS: Record<Role, (field: Field) => boolean> = {
  promptField: ({ path, value }) => isWritten(value) && !isHollow(value) && !COUNTS.test(path),
  answerField: ({ path, value }) => !isEmpty(value) && !COUNTS.test(path),
  valueField: ({ value }) => isNumber(value) && !isTime(value),
  modelField: ({ value }) => typeof value === 'string' && isWritten(value) && !opened(value),
  timeField: ({ value }) => isTime(value),
  errorField: ({ depth }) => depth === 0,
  expectedField: ({ value }) => !isEmpty(value),
};

/** Returns the place of a path's name among `names`. Its last two steps may form the name. */
function rankOf(path: string, names: RegExp[]): number {
  const words = parsePath(path).map((step) => step.toLowerCase().replace(/[^a-z\d]/g, ''));
  const spellings = [words.slice(-2).join(''), words.at(-1) ?? ''];
  return names.findIndex((name) => spellings.some((spelling) => name.test(spelling)));
}

function byName(role: Role, fields: Field[]): Field | undefined {
  const ranked = fields
    .map((field) => ({ field, rank: rankOf(field.path, NAMES[role]) }))
    .filter(({ field, rank }) => rank >= 0 && FITS[role](field));
  return ranked.sort((a, b) => a.field.depth - b.field.depth || a.rank - b.rank)[0]?.field;
}

function isInside({ path }: Field, outer: Field): boolean {
  return path.startsWith(`${outer.path}.`) || path.startsWith(`${outer.path}[`);
}

/** An object such as `{question, user_id}` only wraps the prompt, and would set each record apart. */
function narrowed(role: Role, outer: Field | undefined, fields: Field[]): Field | undefined {
  const inner = outer && opened(outer.value);
  if (!inner || Array.isArray(inner) || 'choices' in inner || 'role' in inner) return outer;
  const parts = fields.filter((field) => field.depth === outer.depth + 1 && isInside(field, outer));
  const found = byName(role, parts) ?? parts.find(({ path }) => /\.text$/.test(path));
  return narrowed(role, found, fields) ?? outer;
}

/** Finds the first field of sentences in which something recurs, as the prompts of a log do. */
function recurringProse(records: readonly unknown[], fields: Field[]): Field | undefined {
  return fields.find(({ path, value }) => {
    if (typeof value !== 'string' || opened(value) || !/\S+ \S+ \S+\?/.test(value)) return false;
    return new Set(records.map(fieldReader(path))).size < records.length;
  });
}

/** Suggests an answer with what goes with it, or else a value, or else nothing. */
export function suggest(records: readonly unknown[], fields = fieldsOfAll(records)): Pointers {
  // A trace also holds steps that call no model, and their input and output have other shapes.
  const model = byName('modelField', fields);
  const readModel = model && fieldReader(model.path);
  const calls = readModel ? records.filter((record) => !isEmpty(readModel(record))) : [];
  if (calls.length > 0 && calls.length < records.length) return suggest(calls);
  const namedAnswer = byName('answerField', fields);
  const rest = fields.filter(
    (field) => field !== namedAnswer && !(namedAnswer && isInside(field, namedAnswer)),
  );
  const prompt =
    narrowed('promptField', byName('promptField', rest), rest) ?? recurringProse(records, rest);
  const following = prompt && fields.slice(fields.indexOf(prompt) + 1);
  const answer =
    narrowed('answerField', namedAnswer, fields) ??
    following?.find(
      (field) => field.depth === prompt!.depth && isWritten(field.value) && field !== model,
    );
  const found: Partial<Record<Role, Field>> =
    answer && (prompt ?? isWritten(answer.value))
      ? {
          promptField: prompt,
          answerField: answer,
          errorField: byName('errorField', fields),
          expectedField: byName('expectedField', fields),
        }
      : { valueField: byName('valueField', fields) ?? fields.find(isMeasurement) };
  if (!found.answerField && !found.valueField) return {};
  found.modelField = model;
  found.timeField = byName('timeField', fields) ?? fields.find(FITS.timeField);
  return Object.fromEntries(
    Object.entries(found).flatMap(([role, field]) => (field ? [[role, field.path]] : [])),
  );
}

function isMeasurement(field: Field): boolean {
  return FITS.valueField(field) && !/(^|[._])(id|version|index|page)$|[a-z]Id$/.test(field.path);
}
