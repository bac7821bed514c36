/** Whether two sets of answers to one prompt say the same. */
import { gistOf } from '../agreement/answer';
import { checkExpected } from '../agreement/correct';
import { agrees } from '../agreement/groups';
import { asMatrix, countUnassessed, scorePairs } from '../agreement/pairs';
import { isInstruction, textOf } from './request';
import type { SuitePrompt } from './suite';

export interface Answered extends SuitePrompt {
  /** Only usable ones. */
  answers: readonly string[];
}

const TIE = 1e-6;

export const CHANGE_KINDS = ['broke', 'fixed', 'changed', 'wording'] as const;
export type ChangeKind = (typeof CHANGE_KINDS)[number];

export interface Change {
  kind: ChangeKind;
  before: string;
  after: string;
  /** The typical answers that `before` and `after` are the gist of. */
  answers: [string, string];
}

/** The answers that disagree least with the others: several, if they tie. */
function typicalAnswers({ answers, prompt, fields }: Answered): string[] {
  if (answers.length < 3) return [...new Set(answers)];
  const distances = asMatrix(scorePairs('answer', answers, prompt, fields), answers.length).map(
    (row) => row.reduce<number>((sum, score) => sum + score!, 0),
  );
  const least = Math.min(...distances) + TIE;
  return [...new Set(answers.filter((_, index) => distances[index]! <= least))];
}

/** Returns each typical answer of one side with each of the other. */
export function typicalPairs(first: Answered, second: Answered): [string, string][] {
  const afters = typicalAnswers(second);
  return typicalAnswers(first).flatMap((before) =>
    afters.map((after): [string, string] => [before, after]),
  );
}

/** Both have an answer. Undefined if a typical answer of one agrees with one of the other. */
export function changeBetween(first: Answered, second: Answered): Change | undefined {
  const [befores, afters] = [typicalAnswers(first).sort(), typicalAnswers(second).sort()];
  const { prompt } = first;
  const fields = second.fields ?? first.fields;
  /** Returns undefined for two answers whose meaning was not assessed. */
  const isSame = (a: string, b: string): boolean | undefined => {
    const pair = scorePairs('answer', [a, b], prompt, fields);
    return countUnassessed(pair) > 0 ? undefined : agrees(pair.normalized[0]!);
  };
  const overlap =
    befores.length + afters.length > 2 &&
    befores.some((text) => afters.some((other) => isSame(text, other)));
  const [before, after] = [befores[0]!, afters[0]!];
  if (overlap || before === after) return undefined;
  // One yardstick for both, so that an edited expected answer is not taken for a change.
  const expected = second.expected ?? first.expected;
  const tools = [...(first.tools ?? []), ...(second.tools ?? [])];
  const [wasRight, isRight] = expected
    ? checkExpected([before, after], expected, prompt, fields, tools).map(({ right }) => right)
    : [];
  const same = isSame(before, after);
  let kind: ChangeKind = same === undefined ? 'wording' : 'changed';
  // An answer that could not be checked has neither broken nor been fixed.
  if (wasRight !== undefined && isRight !== undefined && wasRight !== isRight)
    kind = isRight ? 'fixed' : 'broke';
  else if (same || (wasRight && isRight)) return undefined;
  return {
    kind,
    before: gistOf(before, prompt, fields),
    after: gistOf(after, prompt, fields),
    answers: [before, after],
  };
}

/** Conversations that only end alike are other prompts. A changed system prompt is what is compared. */
function keyOf({ prompt, messages }: SuitePrompt): string {
  const said = messages?.filter((message) => !isInstruction(message)).map(textOf) ?? [prompt];
  return JSON.stringify(said.map((text) => text.trim()));
}

/** Pairs the rows that share a prompt. A repeated prompt pairs in order of appearance. */
export function pairByPrompt<Row extends SuitePrompt>(
  first: readonly Row[],
  second: readonly Row[],
): [Row, Row][] {
  const waiting = new Map<string, Row[]>();
  for (const row of [...second].reverse()) {
    const key = keyOf(row);
    if (!waiting.get(key)?.push(row)) waiting.set(key, [row]);
  }
  return first.flatMap((row): [Row, Row][] => {
    const partner = waiting.get(keyOf(row))?.pop();
    return partner ? [[row, partner]] : [];
  });
}
