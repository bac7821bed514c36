/** Whether JSON, or the arguments of a call, hold the expected part. */
import { isJsonMap, type Json, type JsonMap } from '../../json';
import { formatList, plural } from '../../text';
import type { ExpectedCheck } from '../correct';
import {
  compareFields,
  fieldsOfCalls,
  fieldsOfJson,
  FieldSet,
  parseData,
  valueInWords,
  type DataField,
  type LayoutOptions,
} from '../data';
import { roleByShape, wordsOfName } from '../data/roles';
import type { ParsedCall } from '../tool-calls';
import type { Asking } from './targets';
import { bestOf, miss, quote, TextCheck } from './text';

/** What became of one expected value. `counts` is false for one that cannot make an answer right. */
type ValueCheck = ExpectedCheck & { counts: boolean };

const MOST_REASONS = 3;

const pathOf = (steps: (string | number)[]): string =>
  steps
    .map((step) => (typeof step === 'number' ? `[${step}]` : `.${step}`))
    .join('')
    .replace(/^\./, '') || 'The answer';
const isMiss = ({ right }: ExpectedCheck): boolean => right === false;
const isLabel = (value: Json): value is string =>
  typeof value === 'string' &&
  value.trim() !== '' &&
  roleByShape(value) === 'label' &&
  !/^\p{Lu}\p{Ll}*(?: \p{Ll}+){2}|[.!?]$/u.test(value);
const inWords = (value: Json): string => quote(valueInWords({ value }));

/** Walks an expected value and an answer's together, and leaves each field's rules to `data/`. */
class PartCheck {
  constructor(
    private readonly asking: Asking,
    private readonly options: LayoutOptions,
    private readonly tool?: string,
  ) {}

  /** Lays a value out as if it stood alone in its place, so that it gets that place's role and rule. */
  private fieldsAt(steps: (string | number)[], value: Json): DataField[] {
    const data = steps.reduceRight<Json>(
      (inner, step) => (typeof step === 'number' ? inner : { [step]: inner }),
      value,
    );
    return this.tool === undefined
      ? fieldsOfJson(data, this.options)
      : fieldsOfCalls([{ name: this.tool, arguments: data }], this.options).slice(1);
  }

  check(wanted: Json, got: Json | undefined, steps: (string | number)[] = []): ValueCheck[] {
    const fields = this.fieldsAt(steps, wanted);
    if (fields.length > 0 && fields.every(({ role }) => role === 'ignored')) return [];
    const path = pathOf(steps);
    const wrong = (why: string): ValueCheck[] => [{ ...miss(why), counts: true }];
    if (fields.length > 0 && fields.every(({ role }) => role === 'explains'))
      return [this.checkReason(wanted, got, path)];
    if (got === undefined) return wrong(`${path} is missing`);

    if (isJsonMap(wanted)) {
      if (!isJsonMap(got))
        return wrong(`${path} is ${Array.isArray(got) ? 'a list' : inWords(got)}, not an object`);
      if (Object.keys(wanted).length === 0) return [{ right: true, counts: true }];
      return Object.entries(wanted).flatMap(([key, inner]) =>
        this.check(inner, Object.hasOwn(got, key) ? got[key] : undefined, [...steps, key]),
      );
    }
    if (Array.isArray(wanted) && Array.isArray(got) && wanted.some(isJsonMap))
      return wanted.length === got.length
        ? this.checkItems(wanted, got, steps)
        : wrong(`${path} has ${plural(got.length, 'item')}, not ${wanted.length}`);

    const { prompt } = this.options;
    const { relation } = compareFields(
      new FieldSet(fields, prompt),
      new FieldSet(this.fieldsAt(steps, got), prompt),
    );
    const role = fields[0]?.role;
    if (relation === 'same') return [{ right: true, counts: true }];
    if (typeof wanted === 'string' && typeof got === 'string' && (!relation || role === 'answer')) {
      const { right } = new TextCheck([wanted], this.asking).check(got);
      if (right) return [{ right, counts: true }];
      if (role === 'text') return [{ right: true, counts: false }];
      if (right === undefined) return [{ why: `${path} is put in other words`, counts: true }];
    }
    return wrong(`${path} is ${inWords(got)}, not ${inWords(wanted)}`);
  }

  /** A field that explains counts where a label is expected in it. A sentence can be put in any way. */
  private checkReason(wanted: Json, got: Json | undefined, path: string): ValueCheck {
    const isEqual = JSON.stringify(wanted) === JSON.stringify(got);
    if (isEqual || !isLabel(wanted)) return { right: true, counts: isEqual };
    const counts = true;
    if (got === undefined) return { ...miss(`${path} is missing`), counts };
    if (typeof got === 'string') {
      const check = new TextCheck([wordsOfName(wanted)], this.asking).check(wordsOfName(got));
      if (check.right) return { right: true, counts };
      // "Damaged item" and "arrived broken" may be one reason, where two codes are not.
      if (/\s/.test(got.trim())) return { why: `${path} is put in other words`, counts };
    }
    return { ...miss(`${path} is ${inWords(got)}, not ${inWords(wanted)}`), counts };
  }

  /** Pairs each expected item with an item of its own that holds it, in any order where that is free. */
  private checkItems(wanted: Json[], got: Json[], steps: (string | number)[]): ValueCheck[] {
    const isOrdered = this.fieldsAt(steps, [{ place: 1 }, { place: 0 }])[0]!.value === 1;
    const known = new Map<number, ValueCheck[]>();
    const checkPair = (item: number, place: number): ValueCheck[] => {
      const id = item * got.length + place;
      if (!known.has(id)) known.set(id, this.check(wanted[item]!, got[place], [...steps, place]));
      return known.get(id)!;
    };
    if (isOrdered) return wanted.flatMap((_, item) => checkPair(item, item));

    const holders = new Map<number, number>();
    const seat = (item: number, tried: Set<number>): boolean =>
      got.some((_, offset) => {
        const place = (item + offset) % got.length;
        if (tried.has(place) || checkPair(item, place).some(isMiss)) return false;
        tried.add(place);
        if (holders.has(place) && !seat(holders.get(place)!, tried)) return false;
        holders.set(place, item);
        return true;
      });
    const unseated = wanted.findIndex((_, item) => !seat(item, new Set()));
    if (unseated < 0) return [...holders].flatMap(([place, item]) => checkPair(item, place));
    const free = got.flatMap((_, place) =>
      holders.has(place) ? [] : [checkPair(unseated, place)],
    );
    return free.reduce((a, b) => (b.filter(isMiss).length < a.filter(isMiss).length ? b : a));
  }
}

function verdictOf(checks: ValueCheck[]): ExpectedCheck {
  const reasons = checks.filter(isMiss).map(({ why }) => why);
  if (reasons.length > 0) {
    const more = reasons.length - MOST_REASONS;
    return miss(reasons.slice(0, MOST_REASONS).join('; ') + (more > 0 ? `; and ${more} more` : ''));
  }
  const open = checks.find(({ right }) => right === undefined);
  if (open) return { why: open.why };
  return checks.some(({ counts }) => counts)
    ? { right: true }
    : { why: 'The expected fields are all free text or ignored, so none of them decides' };
}

export function checkJson(
  data: Json,
  wanted: Json,
  asking: Asking,
  options: LayoutOptions,
): ExpectedCheck {
  return verdictOf(new PartCheck(asking, options).check(wanted, data));
}

export function callsInWords(calls: readonly ParsedCall[]): string {
  return quote(formatList([...new Set(calls.map(({ name }) => name))]));
}

/** An object with other keys than `name` and `arguments` is taken as the arguments of any call. */
export function checkCalls(
  calls: readonly ParsedCall[],
  wanted: JsonMap,
  asking: Asking,
  options: LayoutOptions,
): ExpectedCheck {
  const isCall = Object.keys(wanted).every((key) => key === 'name' || key === 'arguments');
  const { name, arguments: part } = isCall ? wanted : { name: undefined, arguments: wanted };
  const named = calls.filter((call) => name === undefined || call.name === name);
  if (named.length === 0) return miss(`Calls ${callsInWords(calls)}, not ${inWords(name!)}`);
  if (part === undefined) return { right: true };
  // Providers write a call's arguments as text, and people copy them as they are.
  const data = typeof part === 'string' ? (parseData(part) ?? part) : part;
  return bestOf(
    named.map((call) => {
      if (!isJsonMap(call.arguments))
        return miss(`The arguments of ${quote(call.name)} are not valid JSON`);
      const checks = new PartCheck(asking, options, call.name).check(data, call.arguments);
      return verdictOf([...checks, { right: true, counts: name !== undefined }]);
    }),
  );
}

/** Looks for an expected text in the fields that count. */
export function checkFields(
  data: Json,
  texts: readonly string[],
  check: TextCheck,
  options: LayoutOptions,
): ExpectedCheck {
  const all = fieldsOfJson(data, options);
  const counted = all.filter(({ role }) => role !== 'ignored' && role !== 'explains');
  const labels = counted.filter(({ role }) => role !== 'text');
  const flags = counted.filter(({ value }) => typeof value === 'boolean');
  const [fields = []] = [
    counted.filter(({ name }) => /(?:^|[._])answer$/i.test(name)),
    // Of several flags, the one that the prompt speaks of says yes or no.
    check.wantsVerdict ? flags.filter(({ name }) => check.isAsked(name)) : [],
    labels.some(({ value }) => typeof value === 'string') ? labels : counted,
  ].filter(({ length }) => length > 0);
  const spell = (value: Json): string =>
    Array.isArray(value) ? value.map(spell).join(', ') : isJsonMap(value) ? '' : String(value);
  const plain = (text: string): string =>
    text
      .toLowerCase()
      .replace(/(?:[\s_"':=]|-(?!\d))+/g, ' ')
      .trim();
  const exact = new Set(texts.map(plain));

  const checks = fields.map(({ name, value }): ExpectedCheck => {
    const text = spell(value);
    if (exact.has(plain(text)) || exact.has(plain(`${name} ${text}`))) return { right: true };
    // "refund_denied" is a label of its own, and no way of saying "refund".
    return /^[a-z]+(?:_[a-z]+)+$/i.test(text) ? { right: false } : check.check(text);
  });
  const best = checks.length > 0 ? bestOf(checks) : miss('');
  if (best.right !== false) return best;
  const expected = quote(texts.join(' or '));
  return miss(
    fields.length === 1
      ? `${fields[0]!.path.replace('(list)', 'The list')} is ${inWords(fields[0]!.value)}, not ${expected}`
      : `No field that counts is ${expected}`,
  );
}
