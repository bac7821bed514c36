/** The two questions that agreement cannot answer: are they right, and are they as before? */
import { shareCorrect } from '../agreement/correct';
import { driftBetween } from '../agreement/drift';
import { isLocal } from '../agreement/methods';
import { usableAnswers, type Run } from './run';

export function correctOf({ samples, settings }: Run): number | undefined {
  return shareCorrect(usableAnswers(samples), settings.expected, settings.prompt, settings.fields);
}

/** By the run's own method, unless that would cost requests. */
export function driftFrom(baseline: Run, { samples, settings }: Run): Run['drift'] {
  const method = isLocal(settings.method) ? settings.method : 'answer';
  const drift = driftBetween(
    usableAnswers(baseline.samples),
    usableAnswers(samples),
    settings.prompt,
    method,
    settings.fields,
  );
  return drift && { ...drift, baselineId: baseline.id };
}

/** Whether most answers miss the expected one or the baseline. Undefined with neither. */
export function isOffTarget(correct: number | undefined, departed?: number): boolean | undefined {
  if (correct === undefined && departed === undefined) return undefined;
  return (correct ?? 1) < 0.5 || (departed ?? 0) > 0.5;
}
