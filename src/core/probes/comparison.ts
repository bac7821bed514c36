/** Whether two sets of answers to one prompt say the same. */
import { gistOf } from '../agreement/answer';
import { shareCorrect } from '../agreement/correct';
import { SAME_ANSWER } from '../agreement/method';
import { asMatrix, scorePairs } from '../agreement/pairs';
import type { SuitePrompt } from './suite';

export interface Answered extends SuitePrompt {
  /** Only usable ones. */
  answers: readonly string[];
}

export const CHANGE_KINDS = ['broke', 'fixed', 'changed', 'wording'] as const;
export type ChangeKind = (typeof CHANGE_KINDS)[number];

export interface Change {
  kind: ChangeKind;
  before: string;
  after: string;
}

/** The answer that disagrees least with the others. */
function typicalAnswer({ answers, prompt }: Answered): string {
  if (answers.length < 3) return answers[0]!;
  const distances = asMatrix(scorePairs('answer', answers, prompt), answers.length).map((row) =>
    row.reduce<number>((sum, score) => sum + score!, 0),
  );
  return answers[distances.indexOf(Math.min(...distances))]!;
}

/** Both have an answer. Undefined if their typical answers agree. */
export function changeBetween(first: Answered, second: Answered): Change | undefined {
  const { prompt } = first;
  const [before, after] = [typicalAnswer(first), typicalAnswer(second)];
  if (before === after) return undefined;
  // One yardstick for both, so that an edited expected answer is not taken for a change.
  const expected = second.expected ?? first.expected;
  const [wasRight, isRight] = [before, after].map((text) => shareCorrect([text], expected, prompt));
  if (wasRight && isRight) return undefined;
  let kind: ChangeKind = isRight ? 'fixed' : 'broke';
  if (wasRight === isRight) {
    const { normalized, byWording } = scorePairs('answer', [before, after], prompt);
    if (1 - normalized[0]! >= SAME_ANSWER) return undefined;
    kind = byWording ? 'wording' : 'changed';
  }
  return { kind, before: gistOf(before, prompt), after: gistOf(after, prompt) };
}

/** Pairs the rows that share a prompt. A repeated prompt pairs in order of appearance. */
export function pairByPrompt<Row extends SuitePrompt>(
  first: readonly Row[],
  second: readonly Row[],
): [Row, Row][] {
  const waiting = new Map<string, Row[]>();
  for (const row of [...second].reverse()) {
    const key = row.prompt.trim();
    if (!waiting.get(key)?.push(row)) waiting.set(key, [row]);
  }
  return first.flatMap((row): [Row, Row][] => {
    const partner = waiting.get(row.prompt.trim())?.pop();
    return partner ? [[row, partner]] : [];
  });
}
