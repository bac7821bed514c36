import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { Option } from 'commander';
import { LOCAL_METHOD_IDS } from '../core/agreement/methods';
import { readEpisodes } from '../core/formats/read';
import type { ImportChoices, ReadSeries, Remark, Source } from '../core/formats/types';
import { numberOption, valueOption, wordOption } from './flags';
import { codeOf, Failure, warn, type Terminal } from './terminal';

export const FILE_HELP =
  'JSON, JSON Lines, CSV, TSV or bare numbers, or - for standard input. Recorded answers are JSON rows such as {"prompt": "...", "responses": ["...", "..."]}.';

const OPTION_OF_CHOICE: Record<keyof ImportChoices, Option> = {
  as: wordOption(
    '--as',
    ['predictions', 'disagreement', 'values'],
    'What bare numbers are (predictions)',
  ),
  scale: wordOption('--scale', ['q16', 'fraction', 'percent'], 'The scale of CI, EMA and scores'),
  method: wordOption('--method', LOCAL_METHOD_IDS, 'How recorded answers are compared (answer)'),
  jsonPath: valueOption('--json-path <PATH>', 'Read the numbers at a path, such as data.total'),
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

export const INPUT_OPTIONS = { 'Reading FILE:': Object.values(OPTION_OF_CHOICE) };

/** Commander names each value after its flag, and only --step is not named after its choice. */
export type InputFlags = Omit<ImportChoices, 'stepSeconds'> & { step?: number };

const FILE_PROBLEMS: Record<string, string> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a folder',
  EACCES: 'permission was denied',
  ENOSPC: 'the disk is full',
  EROFS: 'the disk is read-only',
};

/** Turns the system's error about a file into a `Failure`. Any other error is a bug, and is kept. */
export function fileFailure(verb: 'read' | 'write', path: string, error: unknown): unknown {
  const code = codeOf(error);
  return code ? new Failure(`Cannot ${verb} ${path}: ${FILE_PROBLEMS[code] ?? code}.`) : error;
}

/** Ends a warning or a refusal with the flag that would settle it, and the words that it takes. */
function withFlag({ message, choice }: Remark): string {
  if (!choice) return message;
  if (choice === 'as') return `${message} (--as disagreement, --as predictions or --as values)`;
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

export async function readInput(
  path: string,
  flags: InputFlags,
  terminal: Terminal,
): Promise<ReadSeries[]> {
  const choices: ImportChoices = { ...flags, stepSeconds: flags.step };
  const read = (source: Source) => readEpisodes(source, choices);
  const readFile = async () => {
    const file = await stat(path);
    const slices = () => createReadStream(path, { highWaterMark: 2 ** 20 });
    return file.isFile() ? read({ size: file.size, slices }) : withPipe(slices(), read);
  };
  const outcome = await (path === '-' ? withPipe(terminal.stdin, read) : readFile()).catch(
    (error: unknown) => {
      throw fileFailure('read', path, error);
    },
  );
  if (!outcome.ok) throw new Failure(withFlag(outcome.refusal));
  for (const warning of outcome.reading.warnings) warn(terminal, withFlag(warning));
  return outcome.reading.series;
}
