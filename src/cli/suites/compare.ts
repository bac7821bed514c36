import type { Command } from 'commander';
import { unwatchedTask, type Task } from '../../core/task';
import { formatSome } from '../../core/text';
import { newCommand, valueOption, type SetExitCode } from '../flags';
import { checkModelFlags } from '../input';
import { loadEntailer } from '../meaning/model';
import { Failure, showProgress, warn, type Terminal } from '../terminal';
import { partnerOf, placeOf, readAnswers, type ModelAnswers } from './answers';
import { judgePair, judgeUnpaired, type Judged } from './judge';
import { READING_OPTIONS, verdictOptions, type VerdictFlags } from './options';
import { checkReports } from './outputs';
import { scoringBy } from './scoring';
import { exitCodeOf, giveVerdict } from './verdict';

const MODELS_NAMED = 10;

const OPTIONS = {
  'Options:': [
    ...verdictOptions('answer'),
    valueOption('--before-model <NAME>', 'Take only this model of BEFORE'),
    valueOption('--after-model <NAME>', 'Take only this model of AFTER'),
  ],
  'Reading BEFORE and AFTER:': READING_OPTIONS,
};

interface CompareFlags extends VerdictFlags {
  beforeModel?: string;
  afterModel?: string;
}

async function readModels(
  path: string,
  wanted: string | undefined,
  flags: CompareFlags,
  terminal: Terminal,
): Promise<ModelAnswers[]> {
  const { models, warnings } = await readAnswers(path, flags, terminal);
  for (const warning of warnings) warn(terminal, warning);
  const chosen = models.filter(({ name }) => name === (wanted ?? name));
  if (chosen.length > 0) return chosen;
  // A name that the app gave holds the server and the settings too, and is long to type.
  const near = models.filter(({ name }) => name.startsWith(`${wanted} `));
  if (near.length === 1) return near;
  const names = models.map(({ name }) => `"${name}"`);
  throw new Failure(
    `${models[0]!.source} has no model "${wanted}". It has ${formatSome(names, MODELS_NAMED)}.`,
  );
}

async function judgeAll(
  before: readonly ModelAnswers[],
  after: readonly ModelAnswers[],
  { method = 'answer', meaningModel }: CompareFlags,
  task: Task,
): Promise<Judged[]> {
  if (meaningModel) task.report({ label: 'Loading the meaning model' });
  const entail = meaningModel ? await loadEntailer(meaningModel) : undefined;
  const scoring = scoringBy(method, { entail }, task);
  const judged: Judged[] = [];
  for (const model of after) {
    const partner = partnerOf(model.name, after.length, before);
    judged.push(
      partner ? await judgePair(partner, model, { scoring }) : judgeUnpaired(model, before, true),
    );
  }
  const gone = before.filter(({ name }) => !partnerOf(name, before.length, after));
  return [...judged, ...gone.map((model) => judgeUnpaired(model, after, false))];
}

function titleOf(models: readonly ModelAnswers[]): string {
  return models.length === 1 ? placeOf(models[0]!) : models[0]!.source;
}

/** Prints the verdict, and returns the exit code. */
async function compare(
  [beforePath, afterPath]: [string, string],
  flags: CompareFlags,
  terminal: Terminal,
): Promise<number> {
  if (beforePath === '-' && afterPath === '-')
    throw new Failure('Only one of BEFORE and AFTER can be standard input.');
  checkModelFlags(flags);
  await checkReports(flags.report, { BEFORE: beforePath, AFTER: afterPath });
  const before = await readModels(beforePath, flags.beforeModel, flags, terminal);
  const after = await readModels(afterPath, flags.afterModel, flags, terminal);
  if (beforePath === afterPath && after.length > 1)
    warn(
      terminal,
      'Each model is compared with itself. To compare two, name them with --before-model and --after-model.',
    );
  const task: Task = { ...unwatchedTask(), report: (progress) => showProgress(terminal, progress) };
  const judged = await judgeAll(before, after, flags, task).finally(() => showProgress(terminal));
  await giveVerdict(`${titleOf(after)} against ${titleOf(before)}`, judged, flags, terminal);
  return exitCodeOf(judged);
}

export function compareCommand(terminal: Terminal, setExitCode: SetExitCode): Command {
  return newCommand('compare', OPTIONS, 'Give two files, BEFORE and AFTER.')
    .description('Decide whether the answers in one file are worse than those in another')
    .usage('BEFORE AFTER [options]')
    .argument('<BEFORE>', 'The results of waver run, any recorded answers, or - for standard input')
    .argument('<AFTER>', 'The same. Models pair by name, or with each other if each side has one')
    .action(async (before: string, after: string, flags: CompareFlags) => {
      setExitCode(await compare([before, after], flags, terminal));
    });
}
