/** Asks a suite of its columns and scores the answers. It stores nothing, so the command uses it too. */
import { endpointMethod } from '../../core/agreement/methods';
import { pairsOf, type PairScores } from '../../core/agreement/pairs';
import {
  planColumns,
  probesOfColumn,
  requestsOfColumns,
  type ColumnSource,
} from '../../core/probes/columns';
import { usableAnswers, type Run } from '../../core/probes/run';
import type { SampleProgress } from '../../core/probes/sample';
import { askingProblem, type Suite } from '../../core/probes/suite';
import { unwatchedTask, type Progress, type Task } from '../../core/task';
import { formatCount } from '../../core/text';
import { sampleEach, type Stop } from '../../io/models/sample-many';
import { scoreAnswers } from '../../io/models/score-answers';
import { newId } from '../../io/storage/ids';
import type { Connections } from '../probes';
import type { Workspace } from '../workspace';

const CANCELLED = 'The suite was cancelled before these answers were compared. Score them again.';

/** `endpoint` is the column's endpoint as it is stored. The column's own model is put in for it. */
export type ConnectedColumn = Connections & ColumnSource;

/** A column's label and, if the column was stopped, the reason. */
export interface ColumnOutcome extends Partial<Stop> {
  label: string;
}

/** A cell carries the outcome of its column so far. */
export interface SuiteCell extends ColumnOutcome {
  /** The places of the cell's column and prompt, from 0. */
  column: number;
  prompt: number;
  run: Run;
  /** Whether the column was stopped before this prompt. Its samples then only repeat that failure. */
  skipped: boolean;
  /** Whether the next cell of its column is waiting to be handed over. */
  isNextReady: boolean;
}

export interface AskProgress extends Progress {
  /** The samples that have ended or were skipped, and all of them, over every column. */
  done: number;
  total: number;
}

type Unscored = Omit<SuiteCell, 'run' | 'isNextReady'> & { run: Omit<Run, 'pairs'> };

/** Answers that were paid for outlive a cancel. They are then scored as far as that needs no model. */
async function scoreCell(
  { settings, samples }: Unscored['run'],
  { scorer }: Connections,
  { entailer }: Pick<Workspace, 'entailer'>,
  task: Task,
): Promise<PairScores> {
  const question = { ...settings, answers: usableAnswers(samples) };
  const { method, answers } = question;
  try {
    return await scoreAnswers(question, scorer, task, { entailer });
  } catch (error) {
    if (!task.signal.aborted) throw error;
    if (endpointMethod(method))
      return { method, normalized: pairsOf(answers).map(() => null), problem: CANCELLED };
    if (method !== 'meaning') return scoreAnswers(question, undefined, unwatchedTask());
    const found = await scoreAnswers({ ...question, method: 'answer' }, undefined, unwatchedTask());
    return { ...found, method, problem: CANCELLED };
  }
}

/**
 * Asks column by column, so that a local server loads each model once. Scoring and `onCell` go on
 * beside the next requests, one cell at a time and in the order of columns and prompts.
 *
 * A column that cannot be asked is stopped, and the others go on. On a cancel every cell whose
 * samples had all ended is still handed over, so some may be missing between them, and then this
 * rejects. It also rejects, and stops asking, if `onCell` does.
 */
export async function askSuite(
  suite: Pick<Suite, 'prompts' | 'settings'>,
  columns: readonly ConnectedColumn[],
  tools: Pick<Workspace, 'entailer' | 'now'>,
  task: Task<AskProgress>,
  onCell: (cell: SuiteCell, task: Task) => void | Promise<void>,
): Promise<ColumnOutcome[]> {
  const variants = columns.flatMap(({ column }) => column ?? []);
  const problem = askingProblem({ ...suite, columns: variants });
  if (problem) throw new Error(problem);
  const plans = planColumns(suite, columns);
  const outcomes = plans.map(({ label }): ColumnOutcome => ({ label }));
  const count = suite.prompts.length;
  const total = requestsOfColumns(
    suite,
    columns.map(({ column }) => column),
  ).model;
  const broken = new AbortController();
  const signal = AbortSignal.any([task.signal, broken.signal]);

  let done = 0;
  let shown = '';
  /** What the oldest cell that has not been handed over is waiting for. */
  let note: string | undefined;
  let oldest = 0;
  function tell(): void {
    const plan = plans[Math.floor(oldest / count)];
    if (!plan || signal.aborted) return;
    const name = [plan.endpoint.model, plan.variant].filter(Boolean).join(' · ');
    const place = `Asking ${name}, prompt ${formatCount((oldest % count) + 1)} of ${formatCount(count)}`;
    const label = note ? `${place}. ${note}` : place;
    if (label === shown) return;
    shown = label;
    task.report({ label, fraction: oldest / (plans.length * count), done, total });
  }
  function setNote(next?: string): void {
    note = next;
    tell();
  }

  // Each cell has its promise from the start. Those that never finish resolve to nothing.
  const finish: ((cell?: Unscored) => void)[] = [];
  const finished = Array.from(
    { length: plans.length * count },
    () => new Promise<Unscored | undefined>((resolve) => finish.push(resolve)),
  );

  const ready = new Set<number>();

  async function ask(): Promise<void> {
    for (const [column, plan] of plans.entries()) {
      const outcome = outcomes[column]!;
      const probes = probesOfColumn(suite, plan);
      const onUpdate = (prompt: number, _: number, sample: SampleProgress): void => {
        if (sample.status !== 'streaming') done++;
        if (column * count + prompt === oldest) setNote('note' in sample ? sample.note : undefined);
      };
      await sampleEach(
        { ...columns[column]!, endpoint: plan.endpoint },
        probes.map(({ settings }) => settings),
        {
          signal,
          onUpdate,
          onGiveUp: (stop) => Object.assign(outcome, stop),
          onAnswered(prompt, samples, wasAsked) {
            const run = { id: newId(), time: tools.now(), ...probes[prompt]!, samples };
            const skipped = !wasAsked && outcome.error !== undefined;
            ready.add(column * count + prompt);
            finish[column * count + prompt]!({ ...outcome, column, prompt, run, skipped });
          },
        },
      );
    }
  }

  async function handOver(): Promise<void> {
    const work: Task = { signal, report: ({ label }) => setNote(label) };
    for (const [index, pending] of finished.entries()) {
      oldest = index;
      setNote();
      const cell = await pending;
      if (!cell) continue;
      const pairs = await scoreCell(cell.run, columns[cell.column]!, tools, work);
      const isNextReady = cell.prompt + 1 < count && ready.has(index + 1);
      await onCell({ ...cell, isNextReady, run: { ...cell.run, pairs } }, work);
    }
  }

  const handing = handOver();
  handing.catch((error: unknown) => broken.abort(error));
  const asking = ask().finally(() => finish.forEach((resolve) => resolve()));
  await Promise.allSettled([asking, handing]);
  await handing;
  await asking;
  task.signal.throwIfAborted();
  return outcomes;
}
