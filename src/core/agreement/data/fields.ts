/** Lays JSON and tool calls out as flat fields, which can be compared and counted one by one. */
import { isContainer, isJsonMap, type Json, type JsonMap } from '../../json';
import type { FieldRule, FieldRules } from '../field-rules';
import type { ParsedCall } from '../tool-calls';
import { holdsReasoning, roleOf, wordsOfName, type FieldRole, type Surroundings } from './roles';

export interface DataField {
  /** Where the value is, such as `items[0].name`. */
  path: string;
  /** The path without its indexes, under which a rule for the field is kept. */
  name: string;
  /** A single value, a list of labels or numbers, or an empty object. */
  value: Json;
  role: FieldRole;
  /** The user's rule for this field or for one that holds it. */
  rule?: FieldRule;
  /** The name under which that rule is kept. */
  ruleName?: string;
  /** The tool whose argument this is. */
  tool?: string;
}

export interface LayoutOptions {
  prompt: string;
  rules?: FieldRules;
  /** Whether every list stays as it was written, even where its order does not count. */
  keepsOrder?: boolean;
}

/** The field that lists the tools that an answer calls. */
export const TOOLS_FIELD = '(tool)';
/** The field of an answer that is one plain list. */
const LIST_FIELD = '(list)';

const ORDERED_PROMPT =
  /\b(?:rank(?:ed|ing)?|sort(?! of)(?:ed)?|prioriti[sz]e|arrange|reorder|chronolog\w*|alphabetical\w*|sequence|top \d+|(?:in|by) (?:(?!(?:the|this|my|an?) order)\w+ ){0,2}order(?! to)|order(?:ed)? (?:by|from|list|these|them|the following)|(?:most \w+|\w+est) first)\b/i;
const ORDERED_NAME =
  /\b(?:rank\w*|sorted|ordered|(?:order|sort) by|priorities|sequence|steps|top|route|path|stops|waypoints|timeline|messages|args|argv|commands?|tokens)$/;
const ONE_FOR_EACH =
  /\brespectively\b|(?<!\b(?:extract|list|find|name|return) )\b(?:each|every)\b/i;
// The text that a prompt gives to work on says nothing of the form of the answer.
const QUOTED = /"[^"]{1,2000}"|(?<!\w)'[^']{1,2000}'(?!\w)/g;
const ID = /\d|[/\\]|^\p{Ll}+\p{Lu}/u;
const ZERO_FRACTION = /(?<=T\d\d:\d\d:\d\d)\.0+(?!\d)/;

/** Spells a label in one way. Case and a last full stop count only in what may be an id. */
export function labelOf(text: string): string {
  const label = text.trim().replace(/\s+/g, ' ').normalize();
  return ID.test(label) && !label.includes(' ')
    ? label.replace(ZERO_FRACTION, '').replace(/(?<=T[\d:.]{5,18})\+00:00$/, 'Z')
    : label.toLowerCase().replace(/\.$/, '');
}

/** Returns a text that two values share if they are the same. */
export function keyOf({ value, role }: Pick<DataField, 'value' | 'role'>): string {
  return JSON.stringify(value, (_, part: Json) =>
    typeof part !== 'string' ? part : role === 'exact' ? part.trim() : labelOf(part),
  );
}

function sortedBy<Item>(items: readonly Item[], keyFor: (item: Item) => string): Item[] {
  return items
    .map((item) => ({ item, key: keyFor(item) }))
    .sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key))
    .map(({ item }) => item);
}

const isExactly = ({ role, rule }: DataField): boolean =>
  (role === 'label' || role === 'exact') && typeof rule !== 'number';

/** Where a walk through the data has got to. */
type Place = Pick<DataField, 'name' | 'ruleName'> & Surroundings;

/** Each field's `path` starts out relative to its own value, and grows on the way back up. */
function under(step: string, fields: DataField[]): DataField[] {
  for (const field of fields) field.path = step + field.path;
  return fields;
}

class Layout {
  private readonly ordersAll: boolean;
  private readonly answersEach: boolean;
  private readonly rules: Map<string, FieldRule>;

  constructor({ prompt, rules = {}, keepsOrder = false }: LayoutOptions) {
    const asked = prompt.replace(QUOTED, ' ');
    this.ordersAll = keepsOrder || ORDERED_PROMPT.test(asked);
    this.answersEach = ONE_FOR_EACH.test(asked);
    this.rules = new Map(Object.entries(rules));
  }

  /** The rule for the whole path wins, then that for the key, then that of the field above. */
  enter(from: Place, key: string, holder: JsonMap): Place {
    const name = from.name ? `${from.name}.${key}` : key;
    const withinCall = name.slice(from.tool ? from.tool.length + 1 : 0);
    const ruleName = [name, withinCall, key].find((known) => this.rules.has(known));
    return {
      ...from,
      key,
      name,
      isReasoning: from.isReasoning || holdsReasoning(key, holder),
      ...(ruleName !== undefined && { ruleName, rule: this.rules.get(ruleName) }),
    };
  }

  fieldsOf(value: Json, place: Place): DataField[] {
    if (Array.isArray(value) && value.length > 0) return this.ofList(value, place);
    if (!isJsonMap(value) || Object.keys(value).length === 0) return [this.leaf(value, place)];
    return Object.entries(value).flatMap(([key, inner]) =>
      under(
        /^[^.[\]"]+$/.test(key) ? `.${key}` : `.${JSON.stringify(key)}`,
        this.fieldsOf(inner, this.enter(place, key, value)),
      ),
    );
  }

  /** Sorts items by the fields that decide, so that the same items meet in any order. */
  ofItems(items: DataField[][], isOrdered: boolean): DataField[] {
    const deciding = (fields: DataField[]): string =>
      fields
        .filter(isExactly)
        .map((field) => field.path + keyOf(field))
        .sort()
        .join();
    return (isOrdered ? items : sortedBy(items, deciding)).flatMap((fields, index) =>
      under(`[${index}]`, fields),
    );
  }

  leaf(value: Json, place: Place): DataField {
    const { name, rule, ruleName, tool } = place;
    return { path: '', name, value, role: roleOf(value, place), rule, ruleName, tool };
  }

  private ofList(list: Json[], place: Place): DataField[] {
    const items = list.map((item) => this.fieldsOf(item, place));
    // Bare labels with nothing to tell them apart may each answer one input, in its order.
    const isPositional =
      items.every((fields) => fields.length === 1) &&
      (this.answersEach || new Set(items.map(([only]) => keyOf(only!))).size < items.length);
    const name = wordsOfName(place.key);
    // An `order` of objects is a purchase, and numbers are a point or a series unless they are ids.
    const isOrdered =
      this.ordersAll ||
      isPositional ||
      ORDERED_NAME.test(name) ||
      (/\border$/.test(name) && !list.some(isJsonMap)) ||
      (!/\bids$/.test(name) && !list.every((item) => typeof item === 'string' || isJsonMap(item)));
    if (list.some(isContainer)) return this.ofItems(items, isOrdered);

    const leaves = items.flat();
    const value = (isOrdered ? leaves : sortedBy(leaves, keyOf)).map((field) => field.value);
    const having = (...roles: FieldRole[]): DataField[] =>
      leaves.filter(({ role }) => roles.includes(role));
    const [wordy] = having('text', 'explains');
    if (having('exact').length > 0 && !wordy)
      return [{ ...this.leaf(value, place), role: 'exact' }];
    if (!wordy && having('phrase').length === 0) return [this.leaf(value, place)];
    // One long item must not turn a list of labels into free text, in which they would not count.
    const mustAgree =
      !wordy || (wordy.role === 'text' && having('label').length * 2 > leaves.length);
    return [
      {
        ...leaves[0]!,
        value: (value as string[]).join('\n'),
        role: mustAgree ? 'phrase' : wordy.role,
      },
    ];
  }
}

export function fieldsOfJson(data: Json, options: LayoutOptions): DataField[] {
  const root = { key: '', name: '', rule: options.rules?.[LIST_FIELD] };
  return new Layout(options).fieldsOf(data, root).map((field) => ({
    ...field,
    path: field.path.replace(/^\./, '') || LIST_FIELD,
    name: field.name || LIST_FIELD,
  }));
}

/** An argument's path starts with its tool's name. The order of parallel calls does not count. */
export function fieldsOfCalls(calls: readonly ParsedCall[], options: LayoutOptions): DataField[] {
  const layout = new Layout(options);
  const names = calls.map(({ name }) => name).sort();
  const byTool = new Map<string, DataField[][]>(names.map((name) => [name, []]));
  for (const { name, arguments: data } of calls) {
    const place = { key: '', name, tool: name };
    const fields: DataField[] = !isJsonMap(data)
      ? [{ ...layout.leaf(data, place), role: 'exact' }]
      : Object.keys(data).length > 0
        ? layout.fieldsOf(data, place)
        : [];
    byTool.get(name)!.push(fields);
  }
  return [
    {
      path: TOOLS_FIELD,
      name: TOOLS_FIELD,
      value: [...byTool]
        .map(([tool, { length }]) => (length > 1 ? `${tool} (${length} calls)` : tool))
        .join(' + '),
      role: 'exact',
    },
    ...[...byTool].flatMap(([tool, items]) =>
      under(tool, items.length > 1 ? layout.ofItems(items, false) : items[0]!),
    ),
  ];
}
