/** Decides what is said of each model: its comparison, its run alone, or why there is neither. */
import {
  compareSides,
  isReply,
  pairRows,
  type Comparison,
  type Scoring,
  type Side,
} from '../../core/comparison';
import { samplesOf } from '../../core/formats/scoring/recorded-samples';
import type { RecordedAnswers } from '../../core/formats/types';
import { groupBy } from '../../core/group-by';
import { isMostlyUnusable } from '../../core/probes/run';
import type { Sample } from '../../core/probes/sample';
import { WORDING_IN_WORDS, type WordingVerdict } from '../../core/probes/wordings';
import { sideOfRecorded } from '../../core/suite-file';
import { formatCount, formatSome, plural, shorten } from '../../core/text';
import { placeOf, type ModelAnswers } from './answers';

const NAMED_IN_NOTE = 5;
const PROMPT_IN_NOTE = 60;

/** The effect of its wording on a prompt that has rewordings, by the prompt's position. */
export type Wordings = ReadonlyMap<number, WordingVerdict>;

/** A prompt's address is the position of its row, which in a run is its position in the suite. */
export interface Judged {
  name: string;
  /** A model has one of these four. */
  comparison?: Comparison<number>;
  run?: Pick<Comparison<number>, 'after' | 'prompts' | 'notes'>;
  error?: string;
  unpaired?: string;
  /** The prompts that only one side has, each with a sentence that says which. */
  lonePrompts?: { prompt: string; reason: string }[];
  wordings?: Wordings;
}

export interface Judging {
  scoring: Scoring;
  wordings?: Wordings;
}

const hasFailed = (sample: Sample): boolean => !isReply(sample);

function somePrompts(rows: readonly { prompt: string }[]): string {
  const quoted = rows.map(({ prompt }) => `“${shorten(prompt, PROMPT_IN_NOTE)}”`);
  return formatSome(quoted, NAMED_IN_NOTE);
}

function commonestError(samples: readonly Sample[]): string {
  const errors = groupBy(samples, ({ error = '' }) => error);
  errors.delete('');
  return [...errors].sort((a, b) => b[1].length - a[1].length)[0]?.[0] ?? '';
}

/** Says why the rows cannot speak for their model: most requests failed, or some were never sent. */
function failureIn(rows: readonly RecordedAnswers[]): string | undefined {
  const samples = rows.flatMap(samplesOf);
  const failed = samples.filter(hasFailed);
  if (failed.length * 2 > samples.length) {
    return `${formatCount(failed.length)} of ${plural(samples.length, 'request')} failed. ${commonestError(failed)}`.trim();
  }
  // A request that was skipped repeats the failure that ruled it out, and took no time.
  const skipped = rows.filter(
    (row) => row.origin && samplesOf(row).every((one) => hasFailed(one) && one.latencyMs === 0),
  );
  if (skipped.length === 0) return undefined;
  return `${formatCount(skipped.length)} of ${plural(rows.length, 'prompt')} could not be asked. ${commonestError(skipped.flatMap(samplesOf))}`;
}

/** Blank replies on both sides are alike, but they are no reason to pass. */
function silenceIn({ rows }: Side): string | undefined {
  const samples = rows.flatMap((row) => row.samples);
  if (!isMostlyUnusable(samples)) return undefined;
  const unusable = samples.filter(({ status }) => status !== 'usable');
  return `${formatCount(unusable.length)} of ${plural(samples.length, 'sample')} gave no usable answer. ${commonestError(unusable)}`.trim();
}

/**
 * Earlier runs would hide what the latest one did. Rows of one answer are another matter: a harness
 * that goes through its prompts five times has taken five samples.
 */
function latestOf({ runs }: ModelAnswers): RecordedAnswers[] {
  const last = runs.at(-1)!;
  const lone = last.filter(({ responses }) => responses.length === 1);
  return lone.length * 2 > last.length ? runs.flat() : last;
}

function runsInWords(model: ModelAnswers, taken: readonly RecordedAnswers[]): string[] {
  const { runs } = model;
  if (runs.length === 1) return [];
  const use = taken === runs.at(-1) ? 'Only the latest was compared' : 'They were taken together';
  return [`${placeOf(model)} holds ${plural(runs.length, 'run')} of its prompts. ${use}.`];
}

/** Names the prompts that no request got through for, and those whose wording matters. */
function notesOnRun({ rows }: Side<number>, wordings: Wordings = new Map()): string[] {
  const failed = rows.filter(
    ({ samples }) => samples.filter(hasFailed).length * 2 >= samples.length,
  );
  const error = commonestError(failed.flatMap(({ samples }) => samples));
  const reworded = Object.entries(WORDING_IN_WORDS).flatMap(([verdict, words]) => {
    const own = rows.filter(({ address }) => wordings.get(address!) === verdict);
    return own.length > 0
      ? `${words} for ${plural(own.length, 'prompt')}: ${somePrompts(own)}.`
      : [];
  });
  return [
    ...(failed.length > 0 ? [`Most requests failed for ${somePrompts(failed)}. ${error}`] : []),
    ...reworded,
  ];
}

const sideOf = (model: ModelAnswers, rows: readonly RecordedAnswers[]): Side<number> =>
  sideOfRecorded(placeOf(model), rows, (_, position) => position);

/** Returns the prompts of one side that the comparison left out. */
function leftOut(side: Side<number>, paired: readonly (number | undefined)[]): Side['rows'] {
  const addresses = new Set(paired);
  // Paired with itself, a side gives one row for each prompt, as the comparison saw it.
  const distinct = pairRows(side.rows, side.rows).pairs.map(([row]) => row);
  return distinct.filter(({ address }) => !addresses.has(address));
}

export async function judgePair(
  before: ModelAnswers,
  after: ModelAnswers,
  { scoring, wordings }: Judging,
): Promise<Judged> {
  const { name } = after;
  const [earlier, later] = [latestOf(before), latestOf(after)];
  const error = failureIn(later);
  if (error) return { name, error };
  const sides = {
    before: sideOf(before, earlier),
    after: { ...sideOf(after, later), planned: later.at(-1)!.origin?.prompts },
  };
  const found = await compareSides(sides.before, sides.after, scoring);
  const silence = !['worse', 'changed'].includes(found.decision) && silenceIn(sides.after);
  if (silence) return { name, error: silence };

  const lone = (['after', 'before'] as const)
    .filter((which) => found[which].unpaired > 0)
    .map((which) => ({
      owner: sides[which].name,
      rows: leftOut(
        sides[which],
        found.prompts.map((prompt) => prompt[which].address),
      ),
    }));
  const notes = [
    ...found.notes,
    ...lone.map(({ owner, rows }) => `Only ${owner} has ${somePrompts(rows)}.`),
    ...runsInWords(before, earlier),
    ...runsInWords(after, later),
    ...notesOnRun(sides.after, wordings),
  ];
  return {
    name,
    comparison: { ...found, notes },
    lonePrompts: lone.flatMap(({ owner, rows }) =>
      rows.map(({ prompt }) => ({ prompt, reason: `Only ${owner} has it.` })),
    ),
    wordings,
  };
}

/** Sums up a model that has nothing to be compared with. */
export async function judgeAlone(
  model: ModelAnswers,
  { scoring, wordings }: Judging,
): Promise<Judged> {
  const { name } = model;
  const rows = latestOf(model);
  const side = sideOf(model, rows);
  const error = failureIn(rows) ?? silenceIn(side);
  if (error) return { name, error };
  const { after, prompts } = await compareSides(side, side, scoring);
  const doubted = prompts.filter(({ doubt, after: { answers } }) => doubt && answers.length > 0);
  const notes = [
    ...notesOnRun(side, wordings),
    ...(after.cutOff > 0
      ? [`${plural(after.cutOff, 'answer was', 'answers were')} cut off. Raise maxTokens.`]
      : []),
    ...[...groupBy(doubted, ({ doubt }) => doubt)].map(
      ([doubt, own]) => `Not assessed: ${somePrompts(own)}. ${doubt}`,
    ),
  ];
  return { name, run: { after, prompts, notes }, wordings };
}

/** A model that the other side lacks is not assessed, unless it could not even be asked. */
export function judgeUnpaired(
  model: ModelAnswers,
  others: readonly ModelAnswers[],
  isLater: boolean,
): Judged {
  const { name } = model;
  const error = isLater ? failureIn(latestOf(model)) : undefined;
  if (error) return { name, error };
  const names = formatSome(
    others.map((other) => `"${other.name}"`),
    NAMED_IN_NOTE,
  );
  return {
    name,
    unpaired: `${others[0]!.source} has no model of this name; it has ${names}. Give the model one name on both sides, or record it on both.`,
  };
}
