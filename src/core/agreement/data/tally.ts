/** Counts the values that each field takes over a run's answers. */
import { shorten } from '../../text';
import type { FieldRule } from '../field-rules';
import { haveSameValue } from './compare-fields';
import { keyOf, type Field } from './fields';
import type { FieldRole } from './roles';

export interface ValueTally {
  /** The value as it is shown. It is absent for the answers that lack the field. */
  text?: string;
  /** The indexes of the answers that give it. */
  answers: number[];
}

export interface FieldTally extends Pick<Field, 'path' | 'name'> {
  role: FieldRole;
  rule?: FieldRule;
  /** The values, the most common first. */
  values: ValueTally[];
  /** Whether the values differ by more than the field's tolerance. */
  varies: boolean;
  /** The distance from the least value to the greatest, if all of them are numbers. */
  spread?: number;
}

const LONGEST_VALUE = 300;
const STRICTEST_FIRST: FieldRole[] = [
  'ignored',
  'explains',
  'exact',
  'answer',
  'phrase',
  'text',
  'label',
];

/** Text is quoted only where it could be taken for a number, a flag or nothing. */
export function valueInWords({ value }: Pick<Field, 'value'>): string {
  const isPlain =
    typeof value === 'string' &&
    !/^\s*(?:-?[\d.]+|true|false|null)?\s*$/.test(value.slice(0, LONGEST_VALUE));
  return shorten(
    isPlain ? value : JSON.stringify(value, null, 1).replace(/(?<=\[)\n ?|\n(?=\])/g, ''),
    LONGEST_VALUE,
  );
}

function tallyOf(given: Map<number, Field>, expectedIn: number[]): FieldTally {
  const fields = [...given.values()];
  const values = new Map<string, ValueTally>();
  for (const index of expectedIn) {
    const field = given.get(index);
    const key = field ? keyOf(field) : '';
    if (!values.has(key)) values.set(key, { text: field && valueInWords(field), answers: [] });
    values.get(key)!.answers.push(index);
  }
  const numbers = fields.flatMap(({ value }) => (typeof value === 'number' ? value : []));
  const { path, name, rule } = fields[0]!;
  const isTolerated =
    typeof rule === 'number' &&
    !values.has('') &&
    fields.every((a) => fields.every((b) => haveSameValue(a, b)));
  return {
    path,
    name,
    rule,
    role: STRICTEST_FIRST.find((role) => fields.some((field) => field.role === role))!,
    values: [...values.values()].sort((a, b) => b.answers.length - a.answers.length),
    varies: values.size > 1 && !isTolerated,
    spread:
      numbers.length === fields.length ? Math.max(...numbers) - Math.min(...numbers) : undefined,
  };
}

/** Takes each answer's fields, or undefined for an answer that has none. Those are left out. */
export function tallyFields(answers: readonly (readonly Field[] | undefined)[]): FieldTally[] {
  const byPath = new Map<string, Map<number, Field>>();
  // An argument is only missing from the answers that call its tool.
  const byTool = new Map<string | undefined, Set<number>>();
  answers.forEach((fields, index) => {
    for (const field of fields ?? []) {
      byPath.set(
        field.path,
        (byPath.get(field.path) ?? new Map<number, Field>()).set(index, field),
      );
      byTool.set(field.tool, (byTool.get(field.tool) ?? new Set<number>()).add(index));
    }
  });
  return [...byPath.values()].map((given) => {
    const [first] = given.values();
    return tallyOf(given, [...byTool.get(first!.tool)!]);
  });
}
