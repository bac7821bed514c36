import { gistOf } from '../../core/agreement/answer';
import { matchesExpected } from '../../core/agreement/correct';
import { groupAnswers, wilsonInterval, type Interval } from '../../core/agreement/groups';
import { LOCAL_METHOD_IDS, type LocalMethodId, type MethodId } from '../../core/agreement/methods';
import { asMatrix, inSteps, scorePairs, type PairScores } from '../../core/agreement/pairs';
import { meanScore } from '../../core/episodes/from-scores';
import { seeksMeaning } from '../../core/probes/verdict';
import type { Task } from '../../core/task';
import type { Connection } from '../../io/models/connection';
import { scoreAnswers } from '../../io/models/score-answers';
import { wordDiff, type WordDiff } from './word-diff';

export interface PromptAnswers {
  prompt: string;
  answers: string[];
}

export interface AnswerGroup {
  label: string;
  /** Indexes of answers. */
  members: number[];
}

export interface Analysis {
  /** For each answer, where there is an expected one. */
  correct?: boolean[];
  /** Largest first. Empty, like `methods`, with fewer than two answers. */
  groups: AnswerGroup[];
  groupedBy: MethodId;
  /** Of the largest group's share. */
  interval?: Interval;
  matrix: (number | null)[][];
  methods: { method: LocalMethodId; ci: number }[];
}

function labelOf(members: number[], { answers, prompt }: PromptAnswers): string {
  const texts = members.map((index) => answers[index]!);
  return gistOf(
    texts.reduce((a, b) => (b.length < a.length ? b : a)),
    prompt,
  );
}

/** Work on answers that are at hand. None of it calls the probed model or stores anything. */
export class AnswerCalls {
  analyse(question: PromptAnswers & { expected?: string; pairs: PairScores }): Analysis {
    const { answers, prompt, expected, pairs } = question;
    const correct = expected?.trim() ? matchesExpected(answers, expected, prompt) : undefined;
    const matrix = asMatrix(pairs, answers.length);
    if (answers.length < 2)
      return { correct, matrix, groups: [], groupedBy: pairs.method, methods: [] };

    const local = new Map(
      LOCAL_METHOD_IDS.map((method) => [
        method,
        method === pairs.method ? pairs : scorePairs(method, answers, prompt),
      ]),
    );
    // By length, "Paris" and "Lyons" would be one group.
    const canGroup = seeksMeaning(pairs.method) && pairs.normalized.some((score) => score !== null);
    const grouping = canGroup ? pairs : local.get('answer')!;
    const groups = groupAnswers(grouping, answers.length);
    return {
      correct,
      matrix,
      groups: groups.map((members) => ({ members, label: labelOf(members, question) })),
      groupedBy: grouping.method,
      interval: wilsonInterval(groups[0]!.length, answers.length),
      methods: [...local].map(([method, scores]) => ({
        method,
        ci: meanScore(inSteps(scores).filter((score) => score !== null)),
      })),
    };
  }

  score(
    question: PromptAnswers & { method: MethodId },
    scorer: Connection | undefined,
    task: Task,
  ): Promise<PairScores> {
    return scoreAnswers(question, scorer, task);
  }

  scoreLocally({ answers, prompt }: PromptAnswers): PairScores {
    return scorePairs('answer', answers, prompt);
  }

  diff(first: string, second: string): WordDiff {
    return wordDiff(first, second);
  }
}
