import { ClipboardPaste } from 'lucide-react';
import type { ReactNode } from 'react';
import { withRule } from '../../../core/agreement/field-rules';
import { usableAnswers } from '../../../core/probes/run';
import { readExpected, typedExpectedProblem } from '../../../core/probes/input/typed-expected';
import type { WorkerApi } from '../../../worker/client';
import { EmptyState } from '../../kit/EmptyState';
import { Notice } from '../../kit/Notice';
import { useCalculation } from '../../data/use-query';
import { Answers } from '../result/Answers';
import { Evidence } from '../result/Evidence';
import { Groups } from '../result/Groups';
import { ScoredVerdict } from '../result/ScoredVerdict';
import { useScoring, type Scored } from '../result/use-scoring';
import type { KeepRule } from '../result/varies/FieldTable';
import { WhatVaries } from '../result/varies/WhatVaries';
import { usePasted, type Pasted } from './paste-store';
import { pastedSample } from './pasted-sample';
import { PasteForm } from './PasteForm';

async function score(api: WorkerApi, pasted: Pasted): Promise<Scored> {
  const { prompt, fields, answers } = pasted;
  const expected = typedExpectedProblem(pasted.expected)
    ? undefined
    : readExpected(pasted.expected);
  // A blank field between two answers keeps its place, so that the numbers match the fields'.
  const used = answers.map((text) => text.trim() !== '').lastIndexOf(true) + 1;
  const samples = answers.slice(0, used).map(pastedSample);
  const question = { method: 'answer' as const, prompt, fields, answers: usableAnswers(samples) };
  const pairs = await api.answers.score(question);
  return { id: 'pasted', settings: { prompt, expected, fields }, samples, pairs };
}

const keepRule: KeepRule = (name, rule) => {
  usePasted.setState(({ fields }) => ({ fields: withRule(fields, name, rule) }));
  return Promise.resolve(undefined);
};

export function PasteTab(): ReactNode {
  const pasted = usePasted();
  const enough = pasted.answers.filter((text) => text.trim() !== '').length >= 2;
  const { data, error } = useCalculation(enough ? pasted : undefined, score);
  const scoring = useScoring(data);
  return (
    <div className="stack">
      <PasteForm />
      {error && <Notice tone="critical">{error}</Notice>}
      {!enough && (
        <EmptyState icon={ClipboardPaste} title="Score answers that you already have">
          Paste two or more answers to one prompt, from a chat or a log. No model or endpoint is
          needed.
        </EmptyState>
      )}
      <div aria-live="polite" className="run-status">
        {scoring && <ScoredVerdict scoring={scoring} hasEpisode={false} />}
      </div>
      {scoring && (
        <>
          <WhatVaries scoring={scoring} keepRule={keepRule} />
          <Groups scoring={scoring} />
          <Answers
            samples={scoring.original.samples}
            analysis={scoring.analysis}
            running={false}
            timed={false}
          />
          <Evidence scoring={scoring} />
        </>
      )}
    </div>
  );
}
