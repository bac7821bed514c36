import { MIRRORED } from '../language/constants';
import { TOLERANCE } from '../language/evaluation/evaluate-truth';
import type { ComparisonOperator } from '../language/tree';
import { binary, functionCall, scalar, type PromQuery } from './syntax';

export interface Operand {
  query: PromQuery;
  /** Whether its values are whole, or steps of a score, and so free of rounding errors. */
  discrete: boolean;
}

/** `result` of adding or subtracting, or 0 where it is no more than `share` of the operand `size`. */
export function withoutNoise(result: PromQuery, size: PromQuery, share: number): PromQuery {
  const noise = binary(scalar(share), '*', functionCall('abs', size));
  return binary(result, '*', binary(functionCall('abs', result), '>', noise, true));
}

/** PromQL allows no rounding error, so the bound moves by what Waver allows wherever that can matter. */
export function compare(
  left: Operand,
  operator: ComparisonOperator,
  right: Operand,
  bool: boolean,
): PromQuery {
  if (left.query.shape === 'scalar') {
    return right.query.shape === 'scalar'
      ? compare(
          { ...left, query: { ...functionCall('vector', left.query), shape: 'single' } },
          operator,
          right,
          bool,
        )
      : compare(right, MIRRORED[operator], left, bool);
  }
  const [subject, bound] = [left.query, right.query];
  const constant = bound.shape === 'scalar' ? Number(bound.text) : undefined;
  const plainly = (other: PromQuery): PromQuery =>
    binary(subject, operator === '=' ? '==' : operator, other, bool);
  if (constant === 0 || (left.discrete && right.discrete)) return plainly(bound);
  if (constant !== undefined && left.discrete) {
    const short = Number(constant.toPrecision(6));
    if (Math.abs(short - constant) < Math.abs(constant) * TOLERANCE) return plainly(scalar(short));
  }

  const tidy = (value: number): PromQuery => scalar(Number(value.toPrecision(15)));
  const margin =
    constant === undefined
      ? binary(scalar(TOLERANCE), '*', functionCall('abs', bound))
      : tidy(Math.abs(constant) * TOLERANCE);
  if (operator === '=' || operator === '!=') {
    const distance = functionCall('abs', binary(subject, '-', bound));
    return binary(distance, operator === '=' ? '<=' : '>', margin, bool);
  }
  const raised = operator === '>' || operator === '<=';
  return plainly(
    constant === undefined
      ? binary(bound, raised ? '+' : '-', margin)
      : tidy(constant + Math.abs(constant) * (raised ? TOLERANCE : -TOLERANCE)),
  );
}
