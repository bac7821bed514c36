import { expectedInWords, type Expected } from '../probes/expected';
import { answer } from './answer';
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
  const wanted = answer.prepare(expectedInWords(expected), prompt, fields);
  return answers.map((text) => ({
    right: answer.relate(answer.prepare(text, prompt, fields), wanted, []) === 'same',
  }));
}

/** The metric `correct`. Undefined without an expected answer, or where no answer could be checked. */
export function shareCorrect(
  answers: readonly string[],
  expected: Expected | undefined,
  prompt: string,
  fields?: FieldRules,
): number | undefined {
  if (expected === undefined || !expectedInWords(expected).trim()) return undefined;
  const known = checkExpected(answers, expected, prompt, fields).flatMap(
    ({ right }) => right ?? [],
  );
  return known.length > 0 ? known.filter(Boolean).length / known.length : undefined;
}
