/** Asks a suite of its columns and scores the answers. It stores nothing, so the command uses it too. */
import { endpointMethod } from '../../core/agreement/methods';
import type { PairScores } from '../../core/agreement/pairs';
import {
  planColumns,
  probesOfColumn,
  requestsOfColumns,
  type ColumnSource,
} from '../../core/probes/columns';
import { endpointLabel } from '../../core/probes/identity';
import { usableAnswers, type Run } from '../../core/probes/run';
import type { SampleProgress } from '../../core/probes/sample';
import { askingProblem, type Suite } from '../../core/probes/suite';
import { unwatchedTask, type Progress, type Task } from '../../core/task';
import { formatCount } from '../../core/text';
import { checkScorer } from '../../io/models/scoring/check-scorer';
import type { Stop } from '../../io/models/errors/endpoint-error';
import { sampleEach } from '../../io/models/sampling/sample-many';
import { scoreAnswers } from '../../io/models/scoring/score-answers';
import { newId } from '../../io/storage/ids';
import type { Connections } from '../probes';
import type { Workspace } from '../workspace';

const CANCELLED = 'The suite was cancelled before these answers were compared. Score them again.';
/**
 * No prompt is begun while this many cells wait. Those that wait for a model lose their scores to a
 * cancel, so they are few. The others only wait to be stored, which is quicker in bulk.
 */
const MOST_WAITING = { forModel: 3, forStorage: 200 };

/** `endpoint` is the column's endpoint as it is stored. The column's own model is put in for it. */
export type ConnectedColumn = Connections & ColumnSource;

/** A column's label and, if the column was stopped, the reason. */
export interface ColumnOutcome extends Partial<Stop> {
  label: string;
  /** The scorer's endpoint, if that is what stopped the column. */
  scorerId?: string;
}

/** A cell carries the outcome of its column so far. */
export interface SuiteCell extends ColumnOutcome {
  /** The places of the cell's column and prompt, from 0. */
  column: number;
  prompt: number;
  run: Run;
  /** Whether the column was stopped before this prompt. Its samples then only repeat that failure. */
  skipped: boolean;
  /** Whether the next cell of its column follows at once, without a request or a model. */
  isNextReady: boolean;
}

export interface AskProgress extends Progress {
  /** The samples that have ended or were skipped, and all of them, over every column. */
  done: number;
  total: number;
}

type Unscored = Pick<SuiteCell, 'column' | 'prompt' | 'skipped'> & { run: Omit<Run, 'pairs'> };

function needsModel({ run: { settings }, skipped }: Unscored): boolean {
  return !skipped && (settings.method === 'meaning' || Boolean(endpointMethod(settings.method)));
}

/** Answers that were paid for are always kept. They are scored as far as that needs no model. */
async function scoreWithoutModel(
  { settings, samples }: Unscored['run'],
  problem: string,
): Promise<PairScores> {
  const question = { ...settings, answers: usableAnswers(samples) };
  const { method } = settings;
  const by = method === 'meaning' ? 'answer' : method;
  const found = await scoreAnswers({ ...question, method: by }, undefined, unwatchedTask());
  const isShort = method === 'meaning' || (endpointMethod(method) && found.problem);
  return isShort ? { ...found, method, problem } : found;
}

/** Scores a cell, and gives a stop if its scorer can score no other either. */
async function scoreCell(
  run: Unscored['run'],
  { scorer }: Connections,
  { entailer }: Pick<Workspace, 'entailer'>,
  task: Task,
): Promise<{ pairs: PairScores; stop?: Omit<ColumnOutcome, 'label'> }> {
  const question = { ...run.settings, answers: usableAnswers(run.samples) };
  try {
    const pairs = await scoreAnswers(question, scorer, task, { entailer });
    const isBlind = pairs.problem && pairs.normalized.every((score) => score === null);
    if (!isBlind || !scorer || !endpointMethod(pairs.method)) return { pairs };
    const stop = await checkScorer(question.method, scorer, task);
    if (!stop) return { pairs };
    const error = `The scorer, ${endpointLabel(scorer.endpoint)}, could not compare the answers. ${stop.error}`;
    return { pairs, stop: { ...stop, error, scorerId: scorer.endpoint.id } };
  } catch (error) {
    if (!task.signal.aborted) throw error;
    return { pairs: await scoreWithoutModel(run, CANCELLED) };
  }
}

/**
 * Asks column by column, so that a local server loads each model once. Scoring and `onCell` go on
 * beside the next requests, one cell at a time and in the order in which they finish.
 *
 * A column that cannot be asked or scored is stopped, and the others go on. On a cancel every cell
 * whose samples had all ended is still handed over, so some may be missing between them, and then
 * this rejects. It also rejects, and stops asking, if `onCell` does.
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
  /** What the oldest cell that has not been handed over is waiting for, and what scoring is at. */
  const notes: { asking?: string; scoring?: string } = {};
  let oldest = 0;
  function tell(): void {
    const plan = plans[Math.floor(oldest / count)];
    if (!plan || signal.aborted) return;
    const name = [plan.endpoint.model, plan.variant].filter(Boolean).join(' · ');
    const place = `Asking ${name}, prompt ${formatCount((oldest % count) + 1)} of ${formatCount(count)}`;
    const note = notes.scoring ?? notes.asking;
    const label = note ? `${place}. ${note}` : place;
    if (label === shown) return;
    shown = label;
    task.report({ label, fraction: oldest / (plans.length * count), done, total });
  }
  function setNote(of: keyof typeof notes, note?: string): void {
    notes[of] = note;
    tell();
  }

  /** The finished cells that have not been handed over. The first is being scored. */
  const waiting: Unscored[] = [];
  let isAsking = true;
  /** Why a column's scorer is asked no more. */
  const scorerErrors = new Map<number, string | undefined>();

  // Asking and handing over each wait for the other to change something.
  const sleepers: (() => void)[] = [];
  const change = (): Promise<void> => new Promise((resolve) => sleepers.push(resolve));
  const wake = (): void => sleepers.splice(0).forEach((resolve) => resolve());

  function isFarAhead(): boolean {
    const isSlow = waiting.some(needsModel);
    return waiting.length >= (isSlow ? MOST_WAITING.forModel : MOST_WAITING.forStorage);
  }

  /** The first cause stands. */
  function stopColumn(column: number, stop: Omit<ColumnOutcome, 'label'>): void {
    if (!outcomes[column]!.error) Object.assign(outcomes[column]!, stop);
  }

  async function ask(): Promise<void> {
    for (const [column, plan] of plans.entries()) {
      const outcome = outcomes[column]!;
      const probes = probesOfColumn(suite, plan);
      const onUpdate = (prompt: number, _: number, sample: SampleProgress): void => {
        if (sample.status !== 'streaming') done++;
        if (column * count + prompt === oldest)
          setNote('asking', 'note' in sample ? sample.note : undefined);
      };
      await sampleEach(
        { ...columns[column]!, endpoint: plan.endpoint },
        probes.map(({ settings }) => settings),
        {
          signal,
          onUpdate,
          async admit() {
            while (isFarAhead() && !signal.aborted) await change();
            signal.throwIfAborted();
            return scorerErrors.get(column);
          },
          onGiveUp: (stop) => stopColumn(column, stop),
          onAnswered(prompt, samples, wasAsked) {
            const run = { id: newId(), time: tools.now(), ...probes[prompt]!, samples };
            const skipped = !wasAsked && outcome.error !== undefined;
            waiting.push({ column, prompt, run, skipped });
            wake();
          },
        },
      );
    }
  }

  async function score({ column, run }: Unscored, work: Task): Promise<PairScores> {
    const known = scorerErrors.get(column);
    if (known) return scoreWithoutModel(run, known);
    const { pairs, stop } = await scoreCell(run, columns[column]!, tools, work);
    if (stop) {
      scorerErrors.set(column, stop.error);
      stopColumn(column, stop);
    }
    return pairs;
  }

  async function handOver(): Promise<void> {
    const work: Task = { signal, report: ({ label }) => setNote('scoring', label) };
    const handed = new Set<number>();
    for (;;) {
      setNote('scoring');
      while (isAsking && waiting.length === 0) await change();
      const cell = waiting[0];
      if (!cell) return;
      const run = { ...cell.run, pairs: await score(cell, work) };
      const next = waiting[1];
      const isNextReady = next?.column === cell.column && !needsModel(next);
      await onCell({ ...outcomes[cell.column]!, ...cell, isNextReady, run }, work);
      waiting.shift();
      wake();
      handed.add(cell.column * count + cell.prompt);
      for (; handed.delete(oldest); oldest++) notes.asking = undefined;
    }
  }

  const handing = handOver();
  handing.catch((error: unknown) => {
    broken.abort(error);
    wake();
  });
  const asking = ask().finally(() => {
    isAsking = false;
    wake();
  });
  await Promise.allSettled([asking, handing]);
  await handing;
  await asking;
  task.signal.throwIfAborted();
  return outcomes;
}
