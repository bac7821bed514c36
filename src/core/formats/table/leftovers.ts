/**
 * Any JSON object can be read as an episode, by keeping its numbers. This tells when that would
 * keep only what stands around the data, such as a version or the status of an error.
 */
import type { Column } from '../../episodes/columns';
import { FIELDS, isField, TIME } from '../../episodes/fields';
import { isContainer, isJsonMap, type JsonObject } from '../../json';
import { formatSome, plural, shorten } from '../../text';
import type { Pass } from '../pass';
import type { Place } from '../place';
import { quote, quotePath, Refusal } from '../refusal';
import { INPUT_ROW } from '../shapes/recorded-rows';
import type { ReadSeries } from '../types';
import { namesCi } from './headings';

const NAMES_SHOWN = 6;
const LONGEST_ERROR = 300;
const NO_ERROR = /^(none|null|nil|n\/a|no|false|ok|-)$/i;
// An input's rows are alike, so the first ones show what all of them hold.
const ROWS_SEARCHED = 1000;

const VERSION = /^v$|(^|_)(version|ver|schema|format|revision|jsonrpc)$/;
/** These numbers describe a file or a reply, and measure nothing. */
const LABELS = [
  VERSION,
  /(^|_)(id|page|cursor|seed|date|at|timestamp)$/,
  /^(run|batch|created|updated|start|end|from|to|next)$/,
];
/** These do so too, except in a log, which follows them over time. */
const TALLIES = [
  /(^|_)(status|code|index|pages|limit|offset)$/,
  /^(n|count|total|size|length|took)$/,
  /^(ok|success|has_more|timed_out|truncated|partial|page_size|retry_after)$/,
  /^((total|num|n)_(count|items|results|records|rows)|(item|result|record|row)s?_count)$/,
  /^credits_/,
];
/** Lists under these keys say more about one measurement, and are not measurements themselves. */
const DETAILS = /^(tags|labels|attributes|headers|links|messages|tool_calls|errors|warnings)$/;

/** A list or an object that an episode has no place for. */
interface Part {
  path: string[];
  /** The records that the part holds, in a list or by name. */
  records?: unknown[];
  hasNumbers: boolean;
}

const hasCi = (value: unknown): boolean => isJsonMap(value) && Object.keys(value).some(namesCi);

/** Results are often kept by name, as in `{"a": {"score": 1}, "b": {"score": 2}}`. */
function areAlike(values: unknown[]): boolean {
  if (values.length < 2 || !values.every(isJsonMap)) return false;
  return Object.keys(values[0]!).some((key) => values.every((each) => Object.hasOwn(each, key)));
}

function* partsOf(holder: JsonObject, above: string[] = []): Generator<Part> {
  for (const [key, value] of Object.entries(holder)) {
    if (!isContainer(value)) continue;
    const path = [...above, key];
    const inside: unknown[] = Array.isArray(value) ? value : Object.values(value);
    const isRecords = Array.isArray(value) ? inside.some(isContainer) : areAlike(inside);
    const hasNumbers = inside.some((each) => typeof each === 'number');
    if (inside.length > 0) yield { path, hasNumbers, records: isRecords ? inside : undefined };
    if (isJsonMap(value)) yield* partsOf(value, path);
  }
}

const weightOf = ({ records, hasNumbers }: Part): number =>
  records ? 1 + records.length : Number(hasNumbers);

const spelt = (name: string): string =>
  name
    .replace(/([a-z])([A-Z])/g, '$1_$2')
    .replace(/[\s.-]/g, '_')
    .toLowerCase();

const isVersion = (name: string): boolean => VERSION.test(spelt(name));

function areAll(names: string[], patterns: RegExp[]): boolean {
  return names.every((name) => patterns.some((pattern) => pattern.test(spelt(name))));
}

function isBookkeeping(kept: string[], series: ReadSeries[]): boolean {
  const isLog = series.some(({ episodes }) => episodes.length > 1 && episodes.columns.has(TIME));
  return areAll(kept, isLog ? LABELS : [...LABELS, ...TALLIES]);
}

const listed = (names: string[]): string => formatSome(names.map(quote), NAMES_SHOWN);

function describe({ path, records }: Part): string {
  const where = quotePath(path.join('.'));
  if (!records) return `data under ${where}`;
  const keys = Object.keys(records.find(isJsonMap) ?? {});
  const fields = keys.length > 0 ? ` (with ${listed(keys)})` : '';
  return `a list of ${plural(records.length, 'record')} under ${where}${fields}`;
}

/** Datadog and GraphQL reply with a list of `errors`. Beside numbers, such a list is a detail. */
function soleErrorIn({ errors, ...rest }: JsonObject): unknown {
  const hasData = Object.values(rest).some((each) => typeof each === 'number' || isContainer(each));
  return Array.isArray(errors) && !hasData ? errors[0] : undefined;
}

/** Returns what an object says under `error`, unless that is a count or there was no error. */
function errorIn(reply: JsonObject): string | undefined {
  const { message, detail } = reply;
  const error = reply.error || soleErrorIn(reply);
  const text = isJsonMap(error) ? error.message : error === true ? (message ?? detail) : error;
  if (typeof text === 'string' && !(Number(text) >= 0) && !NO_ERROR.test(text))
    return shorten(text, LONGEST_ERROR);
  const hasText = isContainer(error) && Object.values(error).some((v) => typeof v === 'string');
  return hasText ? shorten(JSON.stringify(error), LONGEST_ERROR) : undefined;
}

export class Leftovers {
  private rowsSearched = 0;
  private largest?: { part: Part; at: Place };
  private firstError?: { text: string; at: Place };
  private errors = 0;

  constructor(private readonly pass: Pass) {}

  noteError(reply: JsonObject): void {
    const text = errorIn(reply);
    if (text === undefined || hasCi(reply)) return;
    this.firstError ??= { text, at: this.pass.mark() };
    this.errors++;
  }

  /** Takes note of what an object holds besides the episode that it is about to become. */
  noteParts(row: JsonObject): void {
    if (this.rowsSearched++ >= ROWS_SEARCHED || hasCi(row)) return;
    for (const part of partsOf(row)) {
      if (this.largest && weightOf(part) <= weightOf(this.largest.part)) continue;
      const at = this.pass.mark();
      at.field = part.path[0]!;
      this.largest = { part, at };
    }
  }

  /** Warns of records that stand beside the list under `key`, which alone is read. */
  warnOfRecordsBeside(holder: JsonObject, key: string): void {
    for (const part of partsOf({ ...holder, [key]: null })) {
      if (part.records?.some(hasCi))
        this.pass.warn(`Read only ${quote(key)}, and left out ${describe(part)}.`, 'jsonPath');
    }
  }

  /** Refuses series that miss what the input was about, and warns of errors among other rows. */
  judge(series: ReadSeries[]): void {
    const names = new Set(series.flatMap(({ episodes }) => [...episodes.columns.keys()]));
    const kept = [...names].filter((name) => name !== TIME);
    const length = series.reduce((sum, { episodes }) => sum + episodes.length, 0);
    // Rows of answers keep their lists, and count each error as a failed call.
    if (names.has(INPUT_ROW)) return;
    if (this.firstError)
      this.judgeErrors(this.firstError, this.errors >= length && isBookkeeping(kept, series));
    if (!this.largest) return;
    const { part, at } = this.largest;
    if (!isSubstance(part, kept, series)) return;
    const result =
      kept.length > 0
        ? `Reading it would drop that, and keep only ${listed(kept)}.`
        : 'No numbers were found beside it.';
    throw new Refusal(
      `This JSON is in no format that Waver knows. At line ${at.line}, it has ${describe(part)}. ${result} To read it, give the path to the data or point at its fields, as Waver's docs/reference/answers.md explains.`,
      'jsonPath',
      at.line,
    );
  }

  private judgeErrors({ text, at }: { text: string; at: Place }, isAll: boolean): void {
    if (isAll)
      throw new Refusal(`The input holds an error and no data: "${text}".`, undefined, at.line);
    const others = this.errors > 1 ? ` There are ${plural(this.errors, 'such row')}.` : '';
    this.pass.warn(`At ${at.place}, there is an error: "${text}".${others}`, undefined, at.line);
  }
}

function isConstant({ episodes }: ReadSeries): boolean {
  const isFlat = (values: Column) => values.every((value) => value === values[0]);
  return [...episodes.columns].every(([name, values]) => name === TIME || isFlat(values));
}

/** Whether a part that was left out matters more than the numbers that were `kept`. */
function isSubstance(part: Part, kept: string[], series: ReadSeries[]): boolean {
  const { path, records, hasNumbers } = part;
  const hasVersion = kept.some(isVersion);
  if (kept.some((name) => isField(name) && (!hasVersion || FIELDS[name].kind !== 'flag')))
    return false;
  if (!records) {
    if (hasVersion && (kept.every(isVersion) || (hasNumbers && isBookkeeping(kept, series))))
      return true;
    return kept.length > 0 && areAll(kept, LABELS);
  }
  if (isBookkeeping(kept, series)) return true;
  if (records.some(hasCi)) return true;
  if (DETAILS.test(path.at(-1)!)) return false;
  // Numbers that never change beside a version are settings. Ones that do are a log of their own.
  if (hasVersion && series.every(isConstant)) return true;
  const isAlone = series.length === 1 && series[0]!.episodes.length === 1;
  const values = records.reduce<number>(
    (sum, record) => sum + (isContainer(record) ? Object.keys(record).length : 1),
    0,
  );
  return isAlone && records.length > 1 && values > kept.length;
}
