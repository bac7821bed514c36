import type { Expected } from '../probes/expected';
import { Expectation } from './expected';
import type { FieldRules } from './field-rules';

export interface ExpectedCheck {
  /** Whether the answer gives what was expected. It is absent where that could not be told. */
  right?: boolean;
  /** A sentence on why the answer missed, or why it could not be checked. */
  why?: string;
}

/** For each answer, whether it gives what was expected. */
export function checkExpected(
  answers: readonly string[],
  expected: Expected,
  prompt: string,
  fields?: FieldRules,
): ExpectedCheck[] {
  return new Expectation(expected, prompt, fields).check(answers);
}

/** The metric `correct`. Undefined without an expected answer, or where no answer could be checked. */
export function shareCorrect(
  answers: readonly string[],
  expected: Expected | undefined,
  prompt: string,
  fields?: FieldRules,
): number | undefined {
  if (expected === undefined) return undefined;
  const known = checkExpected(answers, expected, prompt, fields).flatMap(
    ({ right }) => right ?? [],
  );
  return known.length > 0 ? known.filter(Boolean).length / known.length : undefined;
}
