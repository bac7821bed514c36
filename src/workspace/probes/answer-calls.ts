import { gistOf } from '../../core/agreement/answer';
import {
  checkExpected,
  type ExpectedCheck,
  type RequestContext,
} from '../../core/agreement/correct';
import type { FieldRules } from '../../core/agreement/field-rules';
import {
  groupAnswers,
  groupsInDoubt,
  wilsonInterval,
  type Interval,
} from '../../core/agreement/groups';
import { LOCAL_METHOD_IDS, type LocalMethodId, type MethodId } from '../../core/agreement/methods';
import { asMatrix, inSteps, type PairScores } from '../../core/agreement/pairs';
import { distinctionOf, variationOf, type Variation } from '../../core/agreement/variation';
import { meanScore } from '../../core/episodes/from-scores';
import { restsOnWording, type QualifiedCi } from '../../core/episodes/shares';
import type { Expected } from '../../core/probes/expected';
import { pairSharesOf } from '../../core/probes/run';
import { seeksMeaning } from '../../core/probes/verdict';
import { unwatchedTask, type Task } from '../../core/task';
import type { Connection } from '../../io/models/connection';
import { scoreAnswers } from '../../io/models/scoring/score-answers';
import { wordDiff, type WordDiff } from './word-diff';
import type { Workspace } from '../workspace';

export interface PromptAnswers {
  prompt: string;
  answers: string[];
  fields?: FieldRules;
}

export interface AnswerGroup {
  label: string;
  /** The indexes of the answers in the group. */
  members: number[];
  /** Whether its answers may be those of a larger group in other words. */
  inDoubt: boolean;
}

export interface Analysis {
  /** Whether each answer matches the expected one, if there is one. */
  correct?: ExpectedCheck[];
  /** The groups, largest first. There are none unless most pairs were assessed. */
  groups: AnswerGroup[];
  groupedBy: MethodId;
  variation?: Variation;
  /** The 95% interval of the largest group's share. It is absent while any group is in doubt. */
  interval?: Interval;
  matrix: (number | null)[][];
  methods: (QualifiedCi & { method: LocalMethodId })[];
}

function hasScores({ normalized }: PairScores): boolean {
  return normalized.some((score) => score !== null);
}

function labelOf(
  members: number[],
  { answers, prompt, fields }: PromptAnswers,
  variation: Variation | undefined,
): string {
  const shortest = members
    .map((index) => answers[index]!)
    .reduce((a, b) => (b.length < a.length ? b : a));
  const gist = gistOf(shortest, prompt, fields);
  // A short answer names its group better than the sentence that holds it.
  if (variation?.kind === 'claims' && !gist.endsWith('…')) return gist;
  return distinctionOf(members, variation) ?? gist;
}

/** Work on answers that are at hand. None of it calls the probed model or stores anything. */
export class AnswerCalls {
  readonly #workspace: Pick<Workspace, 'entailer'>;

  constructor(workspace: Pick<Workspace, 'entailer'> = {}) {
    this.#workspace = workspace;
  }

  async analyse(
    question: PromptAnswers & RequestContext & { expected?: Expected; pairs: PairScores },
  ): Promise<Analysis> {
    const { answers, prompt, fields, expected, pairs } = question;
    const correct = expected
      ? checkExpected(answers, expected, prompt, fields, question)
      : undefined;
    const matrix = asMatrix(pairs, answers.length);
    if (answers.length < 2)
      return { correct, matrix, groups: [], groupedBy: pairs.method, methods: [] };

    const local = new Map<LocalMethodId, PairScores>();
    for (const method of LOCAL_METHOD_IDS) {
      const scores =
        method === pairs.method ? pairs : await this.score({ method, answers, prompt, fields });
      if (hasScores(scores)) local.set(method, scores);
    }
    // Only a method that seeks meaning can group: by length, "Paris" and "Lyons" would be one.
    const grouping = seeksMeaning(pairs.method) && hasScores(pairs) ? pairs : local.get('answer');
    const isGrouped = grouping && !restsOnWording(pairSharesOf(grouping));
    const groups = isGrouped ? groupAnswers(grouping, answers.length) : [];
    const doubts = isGrouped ? groupsInDoubt(grouping, groups) : [];
    const variation = grouping && variationOf(question, grouping);
    return {
      correct,
      matrix,
      variation,
      groups: groups.map((members, place) => ({
        members,
        label: labelOf(members, question, variation),
        inDoubt: doubts[place]!,
      })),
      groupedBy: (grouping ?? pairs).method,
      interval: doubts.includes(true)
        ? undefined
        : groups[0] && wilsonInterval(groups[0].length, answers.length),
      methods: [...local].map(([method, scores]) => ({
        method,
        ci: meanScore(inSteps(scores).filter((score) => score !== null)),
        ...pairSharesOf(scores),
      })),
    };
  }

  score(
    question: PromptAnswers & { method: MethodId },
    scorer?: Connection,
    task: Task = unwatchedTask(),
  ): Promise<PairScores> {
    return scoreAnswers(question, scorer, task, { entailer: this.#workspace.entailer });
  }

  diff(first: string, second: string): WordDiff {
    return wordDiff(first, second);
  }
}
