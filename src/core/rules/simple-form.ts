import { constantOf, isPercent, limitOf, shareOfCap } from './language/constants';
import { printNumber, tidy } from './language/decimal';
import { parse } from './language/parsing/parse';
import { printName } from './language/print';

/** One field or metric against a value, or against a share of a cap. */
export interface SimpleForm {
  metric: string;
  direction: 'above' | 'below';
  /** Whether the value itself counts: `>=` or `<=`. */
  inclusive: boolean;
  /** As a person types it: 45 for 45%. With a cap, the share of it in per cent. */
  value: number;
  /** Whether the value is in per cent, as it always is with a cap. */
  percent: boolean;
  cap?: number;
}

/** Returns undefined if the text says more than the form can hold. */
export function toSimpleForm(text: string): SimpleForm | undefined {
  const parsed = parse(text);
  const limit = parsed.ok ? limitOf(parsed.tree) : undefined;
  if (!limit || limit.operator === '=' || limit.operator === '!=') return undefined;
  const { subject, operator, constant } = limit;
  if (subject.kind !== 'name' || subject.series !== undefined) return undefined;
  const capped = shareOfCap(constant);
  const written = capped?.share ?? constant;
  const percent = isPercent(written);
  return {
    metric: subject.name,
    direction: operator.startsWith('>') ? 'above' : 'below',
    inclusive: operator.endsWith('='),
    value: tidy(constantOf(written)! * (percent ? 100 : 1)),
    percent,
    ...(capped && { cap: capped.cap }),
  };
}

export function fromSimpleForm(form: SimpleForm): string {
  const operator = (form.direction === 'above' ? '>' : '<') + (form.inclusive ? '=' : '');
  const value = printNumber(form.value, false);
  const bound =
    form.cap === undefined ? value + (form.percent ? '%' : '') : `${form.cap} * ${value}%`;
  return `${printName(form.metric)} ${operator} ${bound}`;
}
