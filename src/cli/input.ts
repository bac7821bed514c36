import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { Option } from 'commander';
import { OFFLINE_METHOD_IDS } from '../core/agreement/methods';
import { flagsFor } from '../core/formats/command-line';
import { isOwnFormat } from '../core/formats/format-names';
import { isRole, type Role } from '../core/formats/pointing/roles';
import { readEpisodes } from '../core/formats/read';
import { EMPTY_INPUT } from '../core/formats/refusal';
import type {
  Guess,
  ImportChoices,
  PointingOffer,
  Reading,
  ReadOutcome,
  Remark,
  Source,
} from '../core/formats/types';
import { unwatchedTask, type Task } from '../core/task';
import { numberOption, valueOption, wordOption } from './flags';
import { loadMeaningScorer } from './meaning/model';
import { SERIES_OPTION, withSeriesName } from './series-name';
import { Failure, fileFailure, showProgress, tell, warn, type Terminal } from './terminal';

export const FILE_HELP =
  'JSON, JSON Lines, CSV, TSV or bare numbers, or - for standard input. Recorded answers are JSON rows such as {"prompt": "...", "responses": ["...", "..."]}, and may hold messages, tool calls, expected and fields.';

const OPTION_OF_ROLE: Record<Role, Option> = {
  promptField: valueOption('--prompt-field <PATH>', 'What was asked, such as request.messages'),
  answerField: valueOption('--answer-field <PATH>', 'The answer: text, a message or a completion'),
  valueField: valueOption('--value-field <PATH>', 'A number to read, in place of answers'),
  modelField: valueOption('--model-field <PATH>', 'The name of the model or series'),
  timeField: valueOption('--time-field <PATH>', 'The time'),
  errorField: valueOption('--error-field <PATH>', 'The error or status that marks a failed call'),
  expectedField: valueOption('--expected-field <PATH>', 'The right answer'),
};

export const OPTION_OF_CHOICE: Record<keyof ImportChoices, Option> = {
  ...OPTION_OF_ROLE,
  as: wordOption(
    '--as',
    ['predictions', 'disagreement', 'values'],
    'What bare numbers are (predictions)',
  ),
  scale: wordOption('--scale', ['q16', 'fraction', 'percent'], 'The scale of CI, EMA and scores'),
  method: wordOption('--method', OFFLINE_METHOD_IDS, 'How recorded answers are compared (answer)'),
  split: wordOption(
    '--split',
    ['day', 'run'],
    'Group answers that come one a row by day or by run too',
  ),
  jsonPath: valueOption(
    '--json-path <PATH>',
    'Read the numbers or records at a path, such as data.total',
  ),
  dateOrder: wordOption(
    '--date-order',
    ['dmy', 'mdy'],
    'Whether 03/04/2026 has the day or the month first',
  ),
  decimalMark: wordOption(
    '--decimal-mark',
    ['point', 'comma'],
    'How to read a number such as 1,234',
  ),
  zone: valueOption('--zone <ZONE>', 'The zone of times that name none (UTC)'),
  skipBadRows: new Option('--skip-bad-rows', 'Leave out rows with a bad value, and count them'),
  runLength: numberOption('--run-length <N>', 'Scores to an episode, 2 to 8 (3)'),
  emaWeight: numberOption(
    '--ema-weight <A>',
    'The weight of the newest CI in a computed EMA (0.3)',
  ),
  start: valueOption('--start <TIME>', 'The first time, for series that have none'),
  stepSeconds: numberOption('--step <SECONDS>', 'The time between their episodes'),
};

export const MODEL_OPTION = valueOption(
  '--meaning-model <DIR>',
  'The folder of the model for --method meaning',
);

export const INPUT_OPTIONS = {
  'Reading FILE:': [
    SERIES_OPTION,
    ...Object.entries(OPTION_OF_CHOICE).flatMap(([choice, option]) => {
      if (isRole(choice)) return [];
      return choice === 'method' ? [option, MODEL_OPTION] : option;
    }),
  ],
  'Pointing at the fields of any other log:': Object.values(OPTION_OF_ROLE),
};

/** Commander names each value after its flag, and only --step is not named after its choice. */
export type InputFlags = Omit<ImportChoices, 'stepSeconds'> & {
  step?: number;
  meaningModel?: string;
  series?: string;
};

function pointingAdvice({ fields, suggested }: PointingOffer): string {
  const likely = flagsFor(suggested);
  const advice = `The records have ${fields}. Say which to read with --prompt-field and --answer-field, or --value-field, and with --model-field and --time-field.`;
  return likely ? `${advice} These look likely: ${likely}` : advice;
}

/** Ends a warning or a refusal with the flag that would settle it, and the words that it takes. */
export function withFlag({ message, choice, pointing }: Remark): string {
  if (pointing) return `${withFlag({ message, choice })} ${pointingAdvice(pointing)}`;
  if (!choice) return message;
  if (choice === 'as') return `${message} (--as disagreement, --as predictions or --as values)`;
  if (choice === 'method') return `${message} (--method meaning --meaning-model DIR)`;
  const { flags, long } = OPTION_OF_CHOICE[choice];
  return `${message} (${flags.includes('|') ? flags.replace(/[<>]/g, '') : long})`;
}

/** A pipe can be read only once, so what has come through it is kept. */
async function withPipe<Result>(
  pipe: AsyncIterable<Uint8Array>,
  use: (source: Source) => Promise<Result>,
): Promise<Result> {
  const iterator = pipe[Symbol.asyncIterator]();
  const kept: Uint8Array[] = [];
  async function* slices() {
    yield* kept;
    for (let next = await iterator.next(); !next.done; next = await iterator.next()) {
      kept.push(next.value);
      yield next.value;
    }
  }
  try {
    return await use({ size: 0, slices });
  } finally {
    await iterator.return?.();
  }
}

export function readPath(
  path: string,
  terminal: Terminal,
  read: (source: Source) => Promise<ReadOutcome>,
): Promise<ReadOutcome> {
  const readFile = async () => {
    const file = await stat(path);
    const slices = () => createReadStream(path, { highWaterMark: 2 ** 20 });
    return file.isFile() ? read({ size: file.size, slices }) : withPipe(slices(), read);
  };
  return (path === '-' ? withPipe(terminal.stdin, read) : readFile()).catch((error: unknown) => {
    throw fileFailure('read', path, error);
  });
}

async function readByMeaning(
  source: Source,
  choices: ImportChoices,
  folder: string,
  terminal: Terminal,
): Promise<ReadOutcome> {
  const task: Task = { ...unwatchedTask(), report: (progress) => showProgress(terminal, progress) };
  try {
    task.report({ label: 'Loading the meaning model' });
    return await readEpisodes(source, choices, task, undefined, await loadMeaningScorer(folder));
  } finally {
    showProgress(terminal);
  }
}

export function checkModelFlags({ method, meaningModel }: InputFlags): void {
  if (method === 'meaning' && !meaningModel) {
    throw new Failure(
      "--method meaning needs --meaning-model DIR, a folder with the .onnx file and tokenizer.json of cross-encoder/nli-deberta-v3-xsmall. Waver's docs/reference/browser-models.md says how to make it.",
    );
  }
  if (method !== 'meaning' && meaningModel !== undefined)
    throw new Failure('--meaning-model needs --method meaning.');
}

/** Returns a format's name as it stands in the middle of a sentence. */
export function inSentence(format: string): string {
  return format.replace(/^(An?|Bare) /, (word) => word.toLowerCase());
}

/**
 * Says what an input was taken for. cron mails whatever a job prints, so a script that reads one of
 * Waver's own formats is told nothing.
 */
export function tellFormat(
  path: string,
  format: string,
  guesses: Guess[],
  terminal: Terminal,
): void {
  if (isOwnFormat(format) && !terminal.stderr.isTTY) return;
  tell(terminal, `Read ${path === '-' ? 'standard input' : path} as ${inSentence(format)}.`);
  for (const { choice, description } of guesses) {
    // The EMA's weight is a default, and says nothing about the input.
    if (choice !== 'emaWeight')
      tell(terminal, `  ${withFlag({ message: `${description}.`, choice })}`);
  }
}

export async function readInput(
  path: string,
  flags: InputFlags,
  terminal: Terminal,
  mayBeEmpty: boolean = false,
): Promise<Pick<Reading, 'format' | 'series' | 'units'>> {
  checkModelFlags(flags);
  const choices: ImportChoices = { ...flags, stepSeconds: flags.step };
  const { meaningModel } = flags;
  const outcome = await readPath(path, terminal, (source) =>
    meaningModel
      ? readByMeaning(source, choices, meaningModel, terminal)
      : readEpisodes(source, choices),
  );
  if (!outcome.ok && mayBeEmpty && outcome.refusal.message.startsWith(EMPTY_INPUT))
    return { format: '', series: [] };
  if (!outcome.ok) throw new Failure(withFlag(outcome.refusal));
  const { format, series, units, guesses, warnings } = outcome.reading;
  tellFormat(path, format, guesses, terminal);
  for (const warning of warnings) warn(terminal, withFlag(warning));
  return { format, series: withSeriesName(series, flags.series), units };
}
