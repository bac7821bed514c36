import { randomUUID } from 'node:crypto';
import { constants } from 'node:os';
import type { Command } from 'commander';
import type { Scoring } from '../../core/comparison';
import { usableAnswers, type Run } from '../../core/probes/run';
import { wordingEffect, type WordingVerdict } from '../../core/probes/wordings';
import { resultWriter, type FileEndpoint } from '../../core/suite-file';
import type { Task } from '../../core/task';
import { formatCount, plural } from '../../core/text';
import { askSuite, type SuiteCell } from '../../workspace/suites';
import { newCommand, valueOption, type SetExitCode } from '../flags';
import { EXIT, showProgress, tell, warn, type Terminal } from '../terminal';
import { answersOfLines } from './answers';
import { judgeAlone, judgePair, judgeUnpaired, type Judged } from './judge';
import { READING_OPTIONS, verdictOptions, type VerdictFlags } from './options';
import { checkOutput, checkReports, isSameFile } from './outputs';
import { planInWords, planRun, type Plan, type PlannedModel } from './plan';
import { ResultsFile } from './results-file';
import { ScorerFailure, scoringBy } from './scoring';
import { exitCodeOf, giveVerdict } from './verdict';

const OPTIONS = {
  'Options:': [
    valueOption('--out <RESULTS>', 'Write the answers, as JSON Lines'),
    valueOption('--baseline <RESULTS>', 'Compare the answers with these earlier ones'),
    ...verdictOptions("the suite's"),
  ],
  'Reading the baseline:': READING_OPTIONS,
};

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
/** A shell adds a signal's number to this, for a program that the signal ended. */
const SIGNAL_EXIT_BASE = 128;

interface RunFlags extends VerdictFlags {
  out?: string;
  baseline?: string;
}

/** What has come in from one model. */
interface Column {
  model: PlannedModel;
  /** The rows of the results, by the prompt's position. They do not finish in that order. */
  lines: Map<number, string>;
  /** The runs of the prompts that have rewordings, by the prompt's position. */
  reworded: Map<number, Run>;
  /** Why the model was asked no more. */
  error?: string;
}

function linesOf({ lines }: Column): string[] {
  return [...lines].sort(([a], [b]) => a - b).map(([, line]) => line);
}

/** The advice on a key is worded for the app's form, so this follows it. */
function keySourceOf({ keyEnv }: FileEndpoint): string {
  return keyEnv
    ? `The command takes it from the environment variable ${keyEnv}.`
    : 'Put the key in an environment variable, and name that under "keyEnv" in the suite.';
}

/**
 * The answers are compared once all are in. A model on this thread would hold up the requests, and
 * a scorer would be paid twice, so the cells are given the cheapest method meanwhile.
 */
async function ask(
  { suite }: Plan,
  columns: readonly Column[],
  file: ResultsFile | undefined,
  task: Task,
): Promise<void> {
  const lineOf = resultWriter();
  const shared = { suite: suite.name, runId: randomUUID(), startedAt: Date.now() };
  async function keep({ column: at, prompt: index, run: asked }: SuiteCell): Promise<void> {
    const column = columns[at]!;
    const { name, method } = column.model;
    const run = { ...asked, settings: { ...asked.settings, method } };
    const line = lineOf(run, { ...shared, model: name, index, prompts: suite.prompts.length });
    column.lines.set(index, line);
    if (run.settings.rewordings?.length) column.reworded.set(index, run);
    await file?.add(line);
  }
  const outcomes = await askSuite(
    { prompts: suite.prompts, settings: { ...suite.settings, method: 'length' } },
    columns.map(({ model: { name, connection, settings } }) => ({
      ...connection,
      column: { id: name, name, endpointId: name, settings: { ...settings, method: 'length' } },
    })),
    { now: Date.now },
    task,
    keep,
  );
  for (const [at, { error, needsKey }] of outcomes.entries()) {
    const column = columns[at]!;
    column.error = error && needsKey ? `${error} ${keySourceOf(column.model)}` : error;
  }
}

async function wordingsIn({ reworded }: Column, { score }: Scoring): Promise<Judged['wordings']> {
  const verdicts = new Map<number, WordingVerdict>();
  for (const [index, run] of [...reworded].sort(([a], [b]) => a - b)) {
    const { prompt, fields } = run.settings;
    const pairs = await score({ answers: usableAnswers(run.samples), prompt, fields });
    verdicts.set(index, wordingEffect({ ...run, pairs })!.verdict);
  }
  return verdicts;
}

async function judgeColumn(plan: Plan, column: Column, task: Task): Promise<Judged> {
  const { name, method, before } = column.model;
  if (column.error) return { name, error: column.error };
  const after = await answersOfLines(linesOf(column), name);
  if (plan.baseline && !before) return judgeUnpaired(after, plan.baseline, true);
  const scoring = scoringBy(method, plan.scorers, task);
  try {
    const judging = { scoring, wordings: await wordingsIn(column, scoring) };
    return await (before ? judgePair(before, after, judging) : judgeAlone(after, judging));
  } catch (error) {
    if (!(error instanceof ScorerFailure)) throw error;
    const hint = /\bkey\b/i.test(error.message) ? ` ${keySourceOf(plan.suite.scorer!)}` : '';
    return { name, error: `The scorer could not compare the answers. ${error.message}${hint}` };
  }
}

function interrupted({ suite }: Plan, { model, lines, error }: Column): Judged {
  const done = `${formatCount(lines.size)} of ${plural(suite.prompts.length, 'prompt')}`;
  return { name: model.name, error: error ?? `The run was interrupted after ${done}.` };
}

/** Hears the first signal that would end the process. A second one ends it at once. */
function listenForSignals(): { signal: AbortSignal; stop: () => void } {
  const controller = new AbortController();
  const stop = (): void => SIGNALS.forEach((name) => process.off(name, abort));
  function abort(name: (typeof SIGNALS)[number]): void {
    stop();
    controller.abort(SIGNAL_EXIT_BASE + constants.signals[name]);
  }
  for (const name of SIGNALS) process.on(name, abort);
  return { signal: controller.signal, stop };
}

/** Prints the verdict, and returns the exit code. */
async function runSuite(path: string, flags: RunFlags, terminal: Terminal): Promise<number> {
  const { out, baseline } = flags;
  const inputs = { 'the suite': path, 'the baseline': baseline };
  await checkReports(flags.report, { ...inputs, 'the results': out });
  if (out !== undefined) await checkOutput('--out', out, { 'the suite': path });
  const plan = await planRun(path, flags, terminal);
  const renewsBaseline = out !== undefined && (await isSameFile(out, baseline));
  const file = out === undefined ? undefined : await ResultsFile.open(out, inputs);
  const { signal, stop } = listenForSignals();
  tell(terminal, planInWords(plan));
  for (const warning of plan.warnings) warn(terminal, warning);

  const columns = plan.models.map((model): Column => ({
    model,
    lines: new Map(),
    reworded: new Map(),
  }));
  const task: Task = { signal, report: (progress) => showProgress(terminal, progress) };
  let judged: Judged[] = [];
  /** It stays undefined if something is thrown. */
  let code: number | undefined;
  try {
    await ask(plan, columns, file, task);
    for (const column of columns) judged.push(await judgeColumn(plan, column, task));
    signal.throwIfAborted();
    code = exitCodeOf(judged);
  } catch (error) {
    if (!signal.aborted) throw error;
    judged = columns.map((column) => interrupted(plan, column));
    code = signal.reason as number;
  } finally {
    stop();
    showProgress(terminal);
    // A baseline that took in a regression would let it pass the next time.
    const isGood = renewsBaseline ? code === EXIT.fine : code !== undefined && code < EXIT.unasked;
    const kept = await file?.close(columns.flatMap(linesOf).join(''), isGood);
    const spared = kept === out ? '' : ` ${out} was left as it was, since the run did not pass.`;
    if (kept) tell(terminal, `The results are in ${kept}.${spared}`);
  }
  if (!baseline && plan.models.length > 1 && code === EXIT.fine)
    tell(
      terminal,
      'To decide between these models, write the results with --out and run: waver compare RESULTS RESULTS --before-model NAME --after-model NAME',
    );
  await giveVerdict(plan.suite.name, judged, flags, terminal);
  return code;
}

export function runCommand(terminal: Terminal, setExitCode: SetExitCode): Command {
  return newCommand('run', OPTIONS, 'Give one SUITE file.')
    .description("Put a suite's prompts to its models, and compare the answers with a baseline")
    .usage('SUITE [options]')
    .argument('<SUITE>', 'A suite file in JSON or YAML, as the app exports it')
    .action(async (path: string, flags: RunFlags) => {
      setExitCode(await runSuite(path, flags, terminal));
    });
}
