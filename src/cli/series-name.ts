/**
 * The app names a series after its file if the rows give it no name. The command calls it
 * "default", as scripts and state files expect, so a rule for the app's name needs --series.
 */
import { DEFAULT_SERIES } from '../core/formats/table/table';
import type { ReadSeries } from '../core/formats/types';
import { formatSome, inOneForm } from '../core/text';
import { valueOption } from './flags';
import { Failure, warn, type Terminal } from './terminal';

const NAMES_SHOWN = 8;

export const SERIES_OPTION = valueOption(
  '--series <NAME>',
  `The name of the series that FILE leaves unnamed (${DEFAULT_SERIES})`,
  (text) => {
    if (!text.trim()) throw new Failure('--series needs a name.');
    return inOneForm(text.trim());
  },
);

export function listed(names: string[]): string {
  return formatSome(
    [...new Set(names)].map((name) => `"${name}"`),
    NAMES_SHOWN,
  );
}

/** A name from the input is never replaced, or staging's rows could be judged as production's. */
export function withSeriesName(input: ReadSeries[], name: string | undefined): ReadSeries[] {
  const names = input.map((series) => inOneForm(series.name));
  if (name === undefined || names.every((each) => each === name)) return input;
  if (!names.includes(DEFAULT_SERIES)) {
    throw new Failure(
      `--series names a series that has no name, but the input names its own: ${listed(names)}. Leave the flag out. To run a rule on some of them, list those in its "series".`,
    );
  }
  if (name !== DEFAULT_SERIES && names.includes(name)) {
    throw new Failure(
      `--series cannot call the unnamed rows "${name}", since the input has another series of that name.`,
    );
  }
  return input.map((series) => (series.name === DEFAULT_SERIES ? { ...series, name } : series));
}

/** Returns a sentence to append where a series was not found, or nothing if all have names. */
export function seriesAdvice(names: string[]): string {
  return names.includes(DEFAULT_SERIES)
    ? ` A series without a name is called "${DEFAULT_SERIES}" here; name it with --series NAME.`
    : '';
}

/** Several inputs may share a state file, so "default" is not taken to be the newly named series. */
export function warnOfNewName(
  name: string | undefined,
  kept: ReadonlyMap<string, unknown>,
  path: string,
  terminal: Terminal,
): void {
  if (name === undefined || kept.has(name) || !kept.has(DEFAULT_SERIES)) return;
  warn(
    terminal,
    `"${name}" starts afresh, and ${path} also keeps "${DEFAULT_SERIES}" from runs without --series. If they are the same series, delete that file, or "${DEFAULT_SERIES}" will stay as it last was.`,
  );
}
