/** Names the fields of a record by their paths, and finds them again by those. */
import { isJsonMap, type JsonObject } from '../../json';
import { encodedOnce } from '../text/held-json';
import { parsePath } from '../readers/json-path';
import { parseLoosely } from '../text/loose-json';

const DEEPEST_LISTED = 7;
const MOST_LISTED = 300;
const JSON_AS_TEXT = /^\s*(\{\s*["']|\[\s*[[{"'\d-])/;
const PLAIN_KEY = /^(?![-$\s*.])[^[\]]+(?<![\s.])$/;

export interface Field {
  path: string;
  value: unknown;
  /** How many fields this one lies inside. */
  depth: number;
}

function isAttribute(item: unknown): item is { key: string; value: unknown } {
  return isJsonMap(item) && typeof item.key === 'string' && isJsonMap(item.value);
}

/** Returns what a path can lead into: also JSON in a text cell, and OpenTelemetry's attributes. */
export function opened(value: unknown): JsonObject | unknown[] | undefined {
  const held = encodedOnce(value);
  const inner = typeof held === 'string' && JSON_AS_TEXT.test(held) ? parseLoosely(held) : held;
  if (!Array.isArray(inner)) return isJsonMap(inner) ? inner : undefined;
  const items: unknown[] = inner;
  if (items.length === 0 || !items.every(isAttribute)) return items;
  return Object.fromEntries(items.map(({ key, value }) => [key, Object.values(value!)[0]]));
}

function valueAt(value: unknown, steps: string[], from: number): unknown {
  if (from === steps.length) return value;
  const inner = opened(value);
  if (Array.isArray(inner)) {
    const step = steps[from]!;
    return /^-?\d+$/.test(step) ? valueAt(inner.at(Number(step)), steps, from + 1) : undefined;
  }
  // A key such as `gen_ai.request.model` takes several steps.
  for (let to = from + 1; inner && to <= steps.length; to++) {
    const key = steps.slice(from, to).join('.');
    const found = Object.hasOwn(inner, key) ? valueAt(inner[key], steps, to) : undefined;
    if (found !== undefined) return found;
  }
  return undefined;
}

/** Makes a function that gives the value at `path` in a record, or undefined if there is none. */
export function fieldReader(path: string): (record: unknown) => unknown {
  const steps = parsePath(path);
  return (record) => {
    const found = steps.length > 0 ? valueAt(record, steps, 0) : undefined;
    // A heading such as `Latency [ms]` may be given just as it is written.
    const isHeading = found === undefined && isJsonMap(record) && Object.hasOwn(record, path);
    return isHeading ? record[path] : found;
  };
}

/** Adds a key of `holder` to a path. It is quoted if it could be read in another way. */
function pathTo(above: string, key: string, holder: JsonObject): string {
  const [first, ...rest] = key.split('.');
  const isAmbiguous = rest.length > 0 && (rest.includes('') || Object.hasOwn(holder, first!));
  if (!PLAIN_KEY.test(key) || isAmbiguous) return `${above}["${key}"]`;
  return above ? `${above}.${key}` : key;
}

function partsOf(inner: JsonObject | unknown[], above: string): [path: string, value: unknown][] {
  if (!Array.isArray(inner))
    return Object.entries(inner).map(([key, value]) => [pathTo(above, key, inner), value]);
  // The last item is counted from the end, so its path holds for lists of any length.
  return [0, -1].slice(0, inner.length).map((index) => [`${above}[${index}]`, inner.at(index)]);
}

/** Lists the fields of a record, each before those inside it. Of a list, only the ends are listed. */
export function fieldsOf(record: unknown): Field[] {
  const fields: Field[] = [];
  const add = (holder: unknown, above: string, depth: number): void => {
    for (const [path, value] of partsOf(opened(holder) ?? [], above).slice(0, MOST_LISTED)) {
      // The outermost fields are listed however much the earlier ones held.
      if (depth > 0 && fields.length >= MOST_LISTED) return;
      fields.push({ path, value, depth });
      if (depth + 1 < DEEPEST_LISTED) add(value, path, depth + 1);
    }
  };
  add(record, '', 0);
  return fields;
}

/** Gathers each path of some records once, with the first value at it that is not empty. */
export function fieldsOfAll(records: readonly unknown[]): Field[] {
  const byPath = new Map<string, Field>();
  for (const field of records.flatMap(fieldsOf)) {
    const known = byPath.get(field.path);
    if (known ? isEmpty(known.value) : byPath.size < 2 * MOST_LISTED) byPath.set(field.path, field);
  }
  return [...byPath.values()];
}

export function isEmpty(value: unknown): boolean {
  return value === undefined || value === null || value === '';
}
