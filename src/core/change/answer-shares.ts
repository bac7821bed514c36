/** Works out the share of each answer over time, for a chart. */
import { answer, ReadAnswer } from '../agreement/answer';
import { TOOLS_FIELD } from '../agreement/data';
import {
  byLeader,
  fieldKeysOf,
  mayBeReworded,
  labelOfAnswer,
  facesOf,
  LONGEST_ANSWER,
} from './grouping';
import {
  countKey,
  splitKey,
  sumOf,
  type AnswerCounts,
  type Observation,
  type PromptHistory,
} from './history';
import { FEW_VALUES } from './evidence';
import { isManyNumbers, valuesOf } from './movement';

const MOST_GROUPS = 20;
const MOST_COLUMNS = 60;
/** Runs of fewer answers are pooled, since a lone answer is always 0% or 100%. */
const LEAST_IN_COLUMN = 4;
const UNCOMPARED = countKey('', '?');
const UNANSWERED = countKey('', '!');

export interface ChartedRun extends Pick<Observation, 'prompt' | 'fields' | 'answers'> {
  episode: number;
}

export interface AnswerShares {
  /** The field that is charted, or '' for whole answers. */
  field: string;
  /** What could be charted instead. */
  fields: { field: string; label: string }[];
  /** The commonest answers. `other` pools the rest, and `uncompared` those that only wording tells apart. */
  answers: { label: string; kind: 'answer' | 'other' | 'uncompared' | 'unanswered' }[];
  /** The counts are in the order of `answers`. `from` and `to` are episodes. */
  columns: { from: number; to: number; counts: number[] }[];
}

/** Sorts answers into the detector's groups, so that the chart names them as its sentence does. */
class Sorter {
  readonly labels = new Map<string, string>();
  readonly #groups: { key: string; reading: ReadAnswer }[] = [];
  readonly #keys = new Map<string, string[]>();
  readonly #question: Pick<Observation, 'prompt' | 'fields'>;

  constructor(question: Pick<Observation, 'prompt' | 'fields'>, history?: PromptHistory) {
    this.#question = question;
    for (const [id, { text, label }] of facesOf(history?.groups ?? []))
      this.#addGroup(id, this.#read(text), label);
  }

  count(answers: readonly string[]): AnswerCounts {
    const counts: AnswerCounts['counts'] = {};
    for (const text of answers) {
      if (!this.#keys.has(text)) this.#keys.set(text, this.#keysOf(text));
      for (const key of this.#keys.get(text)!) counts[key] = (counts[key] ?? 0) + 1;
    }
    return { total: answers.length, counts };
  }

  #read(text: string): ReadAnswer {
    return new ReadAnswer(text, this.#question.prompt, this.#question.fields);
  }

  #addGroup(id: string, reading: ReadAnswer, label: string): string {
    const key = countKey('', id);
    this.#groups.push({ key, reading });
    this.labels.set(key, label);
    return key;
  }

  #keysOf(text: string): string[] {
    if (text.length > LONGEST_ANSWER) return [UNCOMPARED];
    const reading = this.#read(text);
    return [...this.#groupOf(reading), ...new Set(fieldKeysOf(reading))];
  }

  #groupOf(reading: ReadAnswer): string[] {
    const known = this.#groups.map((group) => group.reading);
    let isDoubted = false;
    for (const group of this.#groups) {
      const relation = answer.relate(group.reading, reading, known);
      if (relation === 'same') return [group.key];
      isDoubted ||= !relation && mayBeReworded(group.reading, reading);
    }
    if (isDoubted) return [UNCOMPARED];
    if (known.length >= MOST_GROUPS) return [];
    return [
      this.#addGroup(`#${known.length}`, reading, labelOfAnswer(reading, this.#question.fields)),
    ];
  }
}

type Column = AnswerCounts & { from: number; to: number };

/** No column holds runs from both sides of `since`. */
function pooled(runs: readonly Column[], since: number = Infinity): Column[] {
  const mean = sumOf(runs).total / runs.length;
  const size = Math.ceil(Math.max(runs.length / MOST_COLUMNS, LEAST_IN_COLUMN / mean));
  const sides = [runs.filter(({ to }) => to < since), runs.filter(({ to }) => to >= since)];
  return sides.flatMap((side) =>
    Array.from({ length: Math.ceil(side.length / size) }, (_, index) => {
      const part = side.slice(index * size, (index + 1) * size);
      return { ...sumOf(part), from: part[0]!.from, to: part.at(-1)!.to };
    }),
  );
}

/** Returns a field's commonest values. An answer that took over lately must not be left out. */
function commonestOf(columns: readonly Column[], field: string): string[] {
  const { counts } = sumOf(columns);
  const lately = sumOf(columns.slice(-3)).counts;
  const weightOf = (key: string): number =>
    counts[key]! / columns.length + ((lately[key] ?? 0) > 2 ? lately[key]! / 3 : 0);
  return Object.keys(counts)
    .filter((key) => splitKey(key)[0] === field && key !== UNCOMPARED)
    .sort((a, b) => weightOf(b) - weightOf(a))
    .slice(0, FEW_VALUES)
    .sort(
      (a, b) =>
        columns.findIndex((one) => a in one.counts) - columns.findIndex((one) => b in one.counts) ||
        counts[b]! - counts[a]!,
    );
}

/** Counts a field's many numbers in a few ranges of a round width, and returns their keys in order. */
function countInRanges(columns: readonly Column[], field: string): string[] {
  const numbers = valuesOf(sumOf(columns), field).map(([value]) => Number(value));
  const least = (Math.max(...numbers) - Math.min(...numbers)) / (FEW_VALUES - 1);
  const power = 10 ** Math.floor(Math.log10(least));
  const width = power * ([1, 2, 5].find((digit) => digit * power >= least) ?? 10);
  const round = (value: number): number => Number(value.toPrecision(12));
  const keyOf = (value: number): string => {
    const step = Math.floor(round(value / width));
    return countKey(field, `${round(step * width)} to under ${round((step + 1) * width)}`);
  };
  for (const column of columns) {
    for (const [value, count] of valuesOf(column, field)) {
      const key = keyOf(Number(value));
      column.counts[key] = (column.counts[key] ?? 0) + count;
    }
  }
  return [...new Set(numbers.sort((a, b) => a - b).map(keyOf))];
}

/** Is high for a field whose answers are spread over a few values, and low for a constant or an id. */
function interestIn(columns: readonly Column[], field: string): number {
  const { total, counts } = sumOf(columns);
  const shares = commonestOf(columns, field).map((key) => counts[key]! / total);
  const shown = shares.reduce((sum, share) => sum + share, 0);
  const spread = shown * (shown - Math.max(0, ...shares));
  return (field === '' ? spread / 10 : spread) + shown / 100;
}

/** `runs` are one prompt's, in order, and at least one. Without `wanted` the field that varies most is charted. */
export function sharesOverTime(
  runs: readonly ChartedRun[],
  history?: PromptHistory,
  wanted?: string,
): AnswerShares {
  const sorter = new Sorter(runs.at(-1)!, history);
  const samples = Math.max(1, ...runs.map(({ answers }) => answers.length));
  const countsOf = ({ episode, answers }: ChartedRun): AnswerCounts => {
    if (answers.length === 0) return { total: samples, counts: { [UNANSWERED]: samples } };
    const byMeaning = history?.byMeaning?.find((run) => run.episode === episode);
    return byMeaning ? byLeader(history!.groups, byMeaning) : sorter.count(answers);
  };
  const columns = pooled(
    runs.map((run) => ({ ...countsOf(run), from: run.episode, to: run.episode })),
    history?.changedSince,
  );

  const found = new Set(Object.keys(sumOf(columns).counts).map((key) => splitKey(key)[0]));
  const named = [...found].filter((name) => name !== '');
  const varying = ['', ...named].reduce((best, name) =>
    interestIn(columns, name) > interestIn(columns, best) ? name : best,
  );
  const field = wanted !== undefined && (wanted === '' || found.has(wanted)) ? wanted : varying;

  const keys =
    field !== '' && isManyNumbers(valuesOf(sumOf(columns), field))
      ? countInRanges(columns, field)
      : commonestOf(columns, field).filter((key) => field !== '' || sorter.labels.has(key));
  const rows = columns.map(({ total, counts }) => {
    const shown = keys.map((key) => counts[key] ?? 0);
    const uncompared = field === '' ? (counts[UNCOMPARED] ?? 0) : 0;
    const unanswered = counts[UNANSWERED] ?? 0;
    const other = shown.reduce((rest, count) => rest - count, total - uncompared - unanswered);
    return [...shown, other, uncompared, unanswered];
  });
  const answers: AnswerShares['answers'] = [
    ...keys.map((key) => ({
      label: sorter.labels.get(key) ?? splitKey(key)[1],
      kind: 'answer' as const,
    })),
    { label: field === '' ? 'Other answers' : 'Other or missing', kind: 'other' },
    { label: 'Other wording, not compared', kind: 'uncompared' },
    { label: 'No answer', kind: 'unanswered' },
  ];
  const isGiven = (_: unknown, place: number): boolean => rows.some((row) => row[place]! > 0);
  return {
    field,
    fields: ['', ...named].map((name) => ({
      field: name,
      label: name === '' ? 'Whole answer' : name === TOOLS_FIELD ? 'Tools called' : name,
    })),
    answers: answers.filter(isGiven),
    columns: columns.map(({ from, to }, at) => ({ from, to, counts: rows[at]!.filter(isGiven) })),
  };
}
