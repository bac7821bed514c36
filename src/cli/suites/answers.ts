/** Reads the answers that a comparison takes, model by model. */
import { TIME } from '../../core/episodes/fields';
import { readEpisodes } from '../../core/formats/read';
import { DEFAULT_SERIES } from '../../core/formats/table/table';
import { sourceOf } from '../../core/formats/text/blob-source';
import type { ImportChoices, ReadOutcome, RecordedAnswers } from '../../core/formats/types';
import { runsOf } from '../../core/recorded-runs';
import { readPath, tellFormat, withFlag } from '../input';
import { Failure, type Terminal } from '../terminal';
import { READING_CHOICES, type ReadingFlags } from './options';

/** The answers of one model. */
export interface ModelAnswers {
  name: string;
  /** The file that they came from, or "this run". */
  source: string;
  /** The rows of each time that the prompts were asked, oldest first. */
  runs: RecordedAnswers[][];
}

export interface AnswersRead {
  models: ModelAnswers[];
  warnings: string[];
}

// The reader scores every row, and a comparison scores the answers anew, so this is the cheapest.
const UNUSED_METHOD: ImportChoices = { method: 'length' };
const ON_UNUSED_SCORES = /^No CI for |out of the scores\.$/;

function answersIn(outcome: ReadOutcome, source: string): AnswersRead {
  if (!outcome.ok) throw new Failure(`${source}: ${withFlag(outcome.refusal)}`);
  const { series, warnings } = outcome.reading;
  const models = series.flatMap(({ name, episodes, answers }): ModelAnswers[] => {
    if (!answers) return [];
    const times = episodes.columns.get(TIME);
    const runs = runsOf(answers.rows, (position) => times?.[position] || undefined);
    return [{ name, source, runs: runs.map(({ rows }) => rows.map((at) => answers.rows[at]!)) }];
  });
  if (models.length === 0) {
    throw new Failure(
      `${source} holds no answers. Give the results of waver run, or rows such as {"prompt": "...", "responses": ["...", "..."]}.`,
    );
  }
  return {
    models,
    warnings: warnings
      .filter(({ message }) => !ON_UNUSED_SCORES.test(message))
      .map((warning) => `${source}: ${withFlag(warning)}`),
  };
}

export async function readAnswers(
  path: string,
  flags: ReadingFlags,
  terminal: Terminal,
): Promise<AnswersRead> {
  const given = Object.fromEntries(READING_CHOICES.map((choice) => [choice, flags[choice]]));
  const choices: ImportChoices = { ...given, ...UNUSED_METHOD };
  const outcome = await readPath(path, terminal, (source) => readEpisodes(source, choices));
  // The guesses are about scores and flags that a comparison does not use.
  if (outcome.ok) tellFormat(path, outcome.reading.format, [], terminal);
  return answersIn(outcome, path === '-' ? 'standard input' : path);
}

/** Reads back one model's lines, so that a run is judged exactly as its results would be later. */
export async function answersOfLines(lines: string[], name: string): Promise<ModelAnswers> {
  const outcome = await readEpisodes(sourceOf(new Blob(lines)), UNUSED_METHOD);
  return { ...answersIn(outcome, 'this run').models[0]!, name };
}

/** Says whose answers these are and where they came from, as in "q8 in results.jsonl". */
export function placeOf({ name, source }: Pick<ModelAnswers, 'name' | 'source'>): string {
  return name === DEFAULT_SERIES ? source : `${name} in ${source}`;
}

/** Models pair by name, or with each other if each side has one. */
export function partnerOf(
  name: string,
  ownCount: number,
  others: readonly ModelAnswers[],
): ModelAnswers | undefined {
  if (ownCount === 1 && others.length === 1) return others[0];
  return others.find((other) => other.name === name);
}
