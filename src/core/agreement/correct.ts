import { answer } from './answer';
import { SAME_ANSWER } from './method';

/** For each answer, whether it says what was expected. */
export function matchesExpected(
  answers: readonly string[],
  expected: string,
  prompt: string,
): boolean[] {
  const wanted = answer.prepare(expected, prompt);
  return answers.map(
    (text) => answer.similarity(answer.prepare(text, prompt), wanted) >= SAME_ANSWER,
  );
}

/** The metric `correct`. Undefined without an expected answer, or without any answer. */
export function shareCorrect(
  answers: readonly string[],
  expected: string | undefined,
  prompt: string,
): number | undefined {
  if (!expected?.trim() || answers.length === 0) return undefined;
  return matchesExpected(answers, expected, prompt).filter(Boolean).length / answers.length;
}
