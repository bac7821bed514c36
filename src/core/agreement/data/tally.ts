/** Counts the values that each field takes over a run's answers. */
import { shorten } from '../../text';
import { compareField, type FieldSet } from './compare-fields';
import { keyOf, TOOLS_FIELD, type DataField } from './fields';
import type { FieldRole } from './roles';

export interface ValueTally {
  /** The value as it is shown. It is absent for the answers that lack the field. */
  text?: string;
  /** The indexes of the answers that give it. */
  answers: number[];
}

/**
 * What a field does to the verdict, the gravest first. It `differs`, and so parts the answers; it is
 * `open`, as only its meaning could tell; it varies but is `allowed` to; or it is `steady`.
 */
export const FIELD_STATES = ['differs', 'open', 'allowed', 'steady'] as const;

export interface FieldTally extends Pick<
  DataField,
  'path' | 'name' | 'rule' | 'ruleName' | 'tool'
> {
  state: (typeof FIELD_STATES)[number];
  role: FieldRole;
  /** Whether it is no field of the data, such as the name of the tool, and so takes no rule. */
  fixed?: boolean;
  /** The values, the most common first. */
  values: ValueTally[];
  /** The distance from the least value to the greatest, if all of them are numbers. */
  spread?: number;
}

const LONGEST_VALUE = 300;
const ROLE_SHOWN_FIRST: FieldRole[] = [
  'ignored',
  'explains',
  'exact',
  'answer',
  'text',
  'phrase',
  'label',
];

/** Text is quoted only where it could be taken for a number, a flag or nothing. */
export function valueInWords({ value }: Pick<DataField, 'value'>): string {
  const isPlain =
    typeof value === 'string' && !/^(?:-?[\d.]+|true|false|null)?$/.test(value.trim());
  return shorten(
    isPlain ? value : JSON.stringify(value, null, 1).replace(/(?<=\[)\n ?|\n(?=\])/g, ''),
    LONGEST_VALUE,
  );
}

/** Takes one answer for each distinct value. */
function stateOf(path: string, distinct: FieldSet[]): FieldTally['state'] {
  let state: FieldTally['state'] = distinct.length > 1 ? 'allowed' : 'steady';
  for (const [index, first] of distinct.entries()) {
    for (const second of distinct.slice(index + 1)) {
      const found = compareField(path, first, second);
      if (found === 'differs' || found === 'conflicts') return 'differs';
      if (found !== 'same' && found.mustAgree) state = 'open';
    }
  }
  return state;
}

function tallyOf(path: string, answers: Map<number, FieldSet>): FieldTally {
  const fields: DataField[] = [];
  const values = new Map<string, ValueTally>();
  for (const [index, { byPath }] of answers) {
    const field = byPath.get(path);
    const key = field ? keyOf(field) : '';
    if (field) fields.push(field);
    if (!values.has(key)) values.set(key, { text: field && valueInWords(field), answers: [] });
    values.get(key)!.answers.push(index);
  }
  const numbers = fields.flatMap(({ value }) => (typeof value === 'number' ? value : []));
  const { name, rule, ruleName, tool } = fields[0]!;
  return {
    path,
    name,
    rule,
    ruleName,
    tool,
    fixed: path === TOOLS_FIELD,
    state: stateOf(
      path,
      [...values.values()].map((value) => answers.get(value.answers[0]!)!),
    ),
    role: ROLE_SHOWN_FIRST.find((role) => fields.some((field) => field.role === role))!,
    values: [...values.values()].sort((a, b) => b.answers.length - a.answers.length),
    spread:
      numbers.length === fields.length ? Math.max(...numbers) - Math.min(...numbers) : undefined,
  };
}

/** Takes each answer's fields, or undefined for an answer that has none. Those are left out. */
export function tallyFields(answers: readonly (FieldSet | undefined)[]): FieldTally[] {
  // An argument is only missing from the answers that call its tool.
  const toolOf = new Map<string, string | undefined>();
  const callers = new Map<string | undefined, Map<number, FieldSet>>();
  answers.forEach((set, index) => {
    for (const { path, tool } of set?.fields ?? []) {
      toolOf.set(path, tool);
      callers.set(tool, (callers.get(tool) ?? new Map<number, FieldSet>()).set(index, set!));
    }
  });
  return [...toolOf].map(([path, tool]) => tallyOf(path, callers.get(tool)!));
}
