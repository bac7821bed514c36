import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { LOCAL_METHOD_IDS } from '../core/agreement/methods';
import { readEpisodes } from '../core/formats/read';
import type { ImportChoices, ReadSeries, Remark, Source } from '../core/formats/types';
import { numberFlag, textFlag, wordFlag, type Flags, type FlagTypes } from './flags';
import { codeOf, Failure, warn, type Terminal } from './terminal';

const FLAG_OF_CHOICE: Record<keyof ImportChoices, { flag: string; words?: string }> = {
  as: { flag: 'as', words: 'disagreement, --as predictions or --as values' },
  scale: { flag: 'scale', words: 'q16|fraction|percent' },
  method: { flag: 'method', words: LOCAL_METHOD_IDS.join('|') },
  jsonPath: { flag: 'json-path' },
  dateOrder: { flag: 'date-order', words: 'dmy|mdy' },
  decimalMark: { flag: 'decimal-mark', words: 'point|comma' },
  zone: { flag: 'zone' },
  skipBadRows: { flag: 'skip-bad-rows' },
  runLength: { flag: 'run-length' },
  emaWeight: { flag: 'ema-weight' },
  start: { flag: 'start' },
  stepSeconds: { flag: 'step' },
};

export const INPUT_FLAGS: FlagTypes = {
  ...Object.fromEntries(
    Object.values(FLAG_OF_CHOICE).map(({ flag }) => [flag, { type: 'string' }]),
  ),
  'skip-bad-rows': { type: 'boolean' },
};

const FILE_PROBLEMS: Record<string, string> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a folder',
  EACCES: 'permission was denied',
  ENOSPC: 'the disk is full',
  EROFS: 'the disk is read-only',
};

/** What to throw when using a file failed. */
export function fileFailure(verb: 'read' | 'write', path: string, error: unknown): unknown {
  const code = codeOf(error);
  return code ? new Failure(`Cannot ${verb} ${path}: ${FILE_PROBLEMS[code] ?? code}.`) : error;
}

function choicesOf(flags: Flags): ImportChoices {
  return {
    as: wordFlag(flags, 'as', ['predictions', 'disagreement', 'values']),
    scale: wordFlag(flags, 'scale', ['q16', 'fraction', 'percent']),
    method: wordFlag(flags, 'method', LOCAL_METHOD_IDS),
    jsonPath: textFlag(flags, 'json-path'),
    dateOrder: wordFlag(flags, 'date-order', ['dmy', 'mdy']),
    decimalMark: wordFlag(flags, 'decimal-mark', ['point', 'comma']),
    zone: textFlag(flags, 'zone'),
    skipBadRows: flags['skip-bad-rows'] === true,
    runLength: numberFlag(flags, 'run-length'),
    emaWeight: numberFlag(flags, 'ema-weight'),
    start: textFlag(flags, 'start'),
    stepSeconds: numberFlag(flags, 'step'),
  };
}

function withFlag({ message, choice }: Remark): string {
  if (!choice) return message;
  const { flag, words } = FLAG_OF_CHOICE[choice];
  return `${message} (--${flag}${words ? ` ${words}` : ''})`;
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
  positionals: string[],
  flags: Flags,
  terminal: Terminal,
): Promise<ReadSeries[]> {
  const [path] = positionals;
  if (path === undefined || positionals.length > 1) {
    throw new Failure('Give one FILE, or - for standard input. See waver --help.');
  }
  const choices = choicesOf(flags);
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
