import { useMemo, useState } from 'react';
import type { RequestContext } from '../../../core/agreement/correct';
import type { FieldRules } from '../../../core/agreement/field-rules';
import type { PairScores } from '../../../core/agreement/pairs';
import { usableAnswers, type Run } from '../../../core/probes/run';
import type { Analysis, PromptAnswers } from '../../../workspace/probes';
import { useChangeCount } from '../../data/use-change-count';
import { useCalculation } from '../../data/use-query';

/** A run, or pasted answers in its shape. */
export interface Scored extends Pick<Run, 'id' | 'samples' | 'pairs'> {
  settings: Pick<Run['settings'], 'prompt' | 'expected' | 'fields' | 'scorer'> & RequestContext;
}

export interface Rescoring {
  pairs: PairScores;
  /** The model that compared the answers, if one did. */
  model?: string;
  /** The rules for fields that it was scored with, where they are not the original's. */
  fields?: FieldRules;
}

export interface ShownScoring {
  original: Scored;
  question: PromptAnswers;
  /** The scores on screen: those of the re-scoring while there is one, or else the original's. */
  pairs: PairScores;
  rescoring?: Rescoring;
  /** Shows a re-scoring or, given undefined, goes back to the original scores. */
  show: (rescoring: Rescoring | undefined) => void;
  analysis?: Analysis;
  error?: string;
}

/** The scores on screen, and what the worker makes of them. */
export function useScoring(original: Scored | undefined): ShownScoring | undefined {
  const stored = useMemo(
    () =>
      original && {
        prompt: original.settings.prompt,
        fields: original.settings.fields,
        answers: usableAnswers(original.samples),
      },
    [original],
  );
  // The answers are compared by value, since a run is read anew whenever the workspace changes.
  const asked = useChangeCount([original?.id, stored]);
  const [latest, setLatest] = useState<{ asked: number; rescoring?: Rescoring }>();
  const rescoring = latest?.asked === asked ? latest.rescoring : undefined;
  const pairs = rescoring?.pairs ?? original?.pairs;
  const fields = rescoring?.fields;
  const question = useMemo(
    () => (stored && fields ? { ...stored, fields } : stored),
    [stored, fields],
  );

  // An older analysis may stand in while an answer is being typed, but never for another run.
  const subject = `${original?.id} ${question?.answers.length} ${pairs?.method}`;
  const { expected, tools, system, messages } = original?.settings ?? {};
  const { data, error } = useCalculation(
    question && pairs && { ...question, pairs, expected, tools, system, messages, subject },
    async (api, input) => ({ subject: input.subject, analysis: await api.answers.analyse(input) }),
  );
  if (!original || !question || !pairs) return undefined;
  return {
    original,
    question,
    pairs,
    rescoring,
    show: (next) => setLatest({ asked, rescoring: next && { fields, ...next } }),
    analysis: data?.subject === subject ? data.analysis : undefined,
    error,
  };
}
