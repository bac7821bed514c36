import { shareCorrect } from '../../agreement/correct';
import { LOCAL_METHODS, type LocalMethodId } from '../../agreement/methods';
import { inSteps, scorePairs } from '../../agreement/pairs';
import { missingColumn } from '../../episodes/columns';
import { meanScore, type Measurement } from '../../episodes/from-scores';
import { isOffTarget } from '../../probes/assessment';
import { splitInlineReasoning } from '../../probes/inline-reasoning';
import type { Task } from '../../task';
import { plural } from '../../text';
import type { Pass } from '../pass';
import { CORRECT, INPUT_ROW } from '../shapes/recorded-rows';
import { computeSeries } from './scores';
import type { ReadSeries, RecordedAnswers } from '../types';

const DEFAULT_METHOD = 'answer';
const REPORTS = 100;

/** Returns the responses without their reasoning, and leaves out those that are then blank. */
export function usableIn(responses: readonly string[]): string[] {
  return responses
    .map((text) => splitInlineReasoning({ text, reasoning: '' }).text)
    .filter((text) => text.trim() !== '');
}

function score(
  { prompt, responses, expected }: RecordedAnswers,
  method: LocalMethodId,
): Measurement & { correct?: number } {
  const usable = usableIn(responses);
  const correct = shareCorrect(usable, expected, prompt);
  if (responses.length < 2) return { correct };
  if (usable.length < 2) return { correct, fault: 'empty' };
  const scores = inSteps(scorePairs(method, usable, prompt)).filter((step) => step !== null);
  return { correct, ci: meanScore(scores), offTarget: isOffTarget(correct) };
}

function explain(pass: Pass, rows: readonly RecordedAnswers[]): void {
  const singles = rows.filter(({ responses }) => responses.length === 1).length;
  const blanks = rows.reduce(
    (sum, { responses }) => sum + responses.length - usableIn(responses).length,
    0,
  );
  if (singles > 0) {
    pass.warn(`No CI for ${plural(singles, 'row')} with a single answer: a CI needs at least two.`);
  }
  if (blanks > 0) pass.warn(`Left ${plural(blanks, 'blank answer')} out of the scores.`);
  if (!pass.choices.method && singles < rows.length) {
    pass.guess(
      'method',
      `Answers were compared by the method "${LOCAL_METHODS[DEFAULT_METHOD].label}"`,
    );
  }
}

/** Makes an episode of each row. The series in `unscored` say only which rows belong to them. */
export async function scoreRecorded(
  pass: Pass,
  unscored: readonly ReadSeries[],
  inputRows: readonly RecordedAnswers[],
  task: Task,
  pause: () => Promise<void>,
): Promise<ReadSeries[]> {
  const { method = DEFAULT_METHOD } = pass.choices;
  const total = unscored.reduce((sum, { episodes }) => sum + episodes.length, 0);
  const scored: ReadSeries[] = [];
  let done = 0;
  for (const { name, episodes } of unscored) {
    const rows = Array.from(episodes.columns.get(INPUT_ROW)!, (index) => inputRows[index]!);
    const correct = missingColumn(CORRECT, rows.length);
    const measurements: Measurement[] = [];
    for (const row of rows) {
      if (done++ % Math.ceil(total / REPORTS) === 0) {
        task.report({ label: 'Scoring', fraction: (done - 1) / total });
      }
      await pause();
      task.signal.throwIfAborted();
      const result = score(row, method);
      correct[measurements.length] = result.correct ?? NaN;
      measurements.push(result);
    }
    const series = computeSeries(pass, name, episodes, (index) => measurements[index]!);
    series.episodes.columns.delete(INPUT_ROW);
    if (correct.some((share) => share >= 0)) series.episodes.columns.set(CORRECT, correct);
    scored.push({ ...series, answers: { method, rows } });
  }
  explain(
    pass,
    scored.flatMap(({ answers }) => answers!.rows),
  );
  return scored;
}
