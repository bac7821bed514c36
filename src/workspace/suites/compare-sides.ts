import { shareCorrect } from '../../core/agreement/correct';
import { relationsOf } from '../../core/agreement/pairs';
import { expectedInWords } from '../../core/probes/expected';
import {
  CHANGE_KINDS,
  changeBetween,
  pairByPrompt,
  typicalPairs,
  type Change,
} from '../../core/probes/comparison';
import { meanOfKnown } from '../../core/probes/suite';
import type { Progress, Task } from '../../core/task';
import { shorten } from '../../core/text';
import { scoreAnswers } from '../../io/models/score-answers';
import { readSide, type SideRow } from './comparison-sides';
import { pacer } from '../pacing';
import type { Workspace } from '../workspace';

const PROMPT_START = 200;
const ANSWER_START = 200;
const EXPECTED_START = 60;
const STEPS_A_REPORT = 50;

export interface SideSummary {
  /** The mean of `correct` over the `graded` prompts, those with an answer and an expected one. */
  accuracy?: number;
  graded: number;
  /** Prompts that the other side lacks. */
  alone: number;
  unanswered: number;
}

export interface ChangedPrompt extends Change {
  prompt: string;
  expected?: string;
  addresses: [SideRow['address'], SideRow['address']];
}

export interface SideComparison {
  sides: SideSummary[];
  /** Prompts that both sides answered. */
  compared: number;
  /** What broke comes first. */
  changes: ChangedPrompt[];
}

/** Where either side was scored by `meaning`, its model settles a change that rests on wording. */
async function findChange(
  { entailer }: Workspace,
  [before, after]: [SideRow, SideRow],
  task: Task,
): Promise<Change | undefined> {
  const change = changeBetween(before, after);
  if (change?.kind !== 'wording' || ![before.method, after.method].includes('meaning'))
    return change;
  const asked = { prompt: before.prompt, fields: after.fields ?? before.fields };
  let isOpen = false;
  for (const answers of typicalPairs(before, after)) {
    const request = { ...asked, answers, method: 'meaning' as const };
    const pair = await scoreAnswers(request, undefined, task, { entailer });
    if (pair.problem) return change;
    const [relation] = relationsOf(pair);
    if (relation === 'same') return undefined;
    isOpen ||= relation === undefined;
  }
  return isOpen ? change : { ...change, kind: 'changed' };
}

export async function compareSides(
  workspace: Workspace,
  ids: readonly [string, string],
  { signal, report }: Task,
): Promise<SideComparison> {
  const { store } = workspace;
  const pace = pacer(signal);
  report({ label: 'Reading the answers' });
  const first = await readSide(store, ids[0], pace);
  const second = await readSide(store, ids[1], pace);
  const shared = pairByPrompt(first, second);
  const pairs = shared.filter((pair) => pair.every(({ answers }) => answers.length > 0));

  const steps = first.length + second.length + pairs.length;
  let done = 0;
  const step = (): Promise<void> => {
    if (done++ % STEPS_A_REPORT === 0) report({ label: 'Comparing', fraction: done / steps });
    return pace();
  };

  const sides: SideSummary[] = [];
  for (const rows of [first, second]) {
    const shares: number[] = [];
    for (const { answers, expected, prompt, fields, tools } of rows) {
      await step();
      const share = shareCorrect(answers, expected, prompt, fields, tools);
      if (share !== undefined) shares.push(share);
    }
    sides.push({
      accuracy: meanOfKnown(shares),
      graded: shares.length,
      alone: rows.length - shared.length,
      unanswered: rows.filter(({ answers }) => answers.length === 0).length,
    });
  }

  const changes: ChangedPrompt[] = [];
  for (const [before, after] of pairs) {
    await step();
    const task = {
      signal,
      report: ({ label }: Progress) => report({ label, fraction: done / steps }),
    };
    const change = await findChange(workspace, [before, after], task);
    if (!change) continue;
    const expected = after.expected ?? before.expected;
    changes.push({
      ...change,
      answers: [shorten(change.answers[0], ANSWER_START), shorten(change.answers[1], ANSWER_START)],
      prompt: shorten(before.prompt, PROMPT_START),
      expected: expected && shorten(expectedInWords(expected), EXPECTED_START),
      addresses: [before.address, after.address],
    });
  }
  changes.sort((a, b) => CHANGE_KINDS.indexOf(a.kind) - CHANGE_KINDS.indexOf(b.kind));
  return { sides, compared: pairs.length, changes };
}
