import { missingColumn, type Column, type Episodes } from '../../episodes/columns';
import { FIELD_NAMES, FULL_SCALE } from '../../episodes/fields';
import {
  DEFAULT_EMA_WEIGHT,
  meanScore,
  nextEpisode,
  type Carry,
  type Measurement,
} from '../../episodes/from-scores';
import { isJsonMap, type JsonObject } from '../../json';
import { plural } from '../../text';
import { GrowingList } from '../table/growing-list';
import { checkLimit } from '../limits';
import { NumberReader } from '../cells/numbers';
import type { Pass } from '../pass';
import { quote, Refusal } from '../refusal';
import { ScoreReader } from '../cells/scale';
import { describeBadCell } from '../table/columns';
import type { ReadSeries } from '../types';

const DEFAULT_RUN_LENGTH = 3;
const SMALLEST_FLEET = 3;
const OFF_FLEET = 0.25 * FULL_SCALE;

export function isRunLength(length: unknown): length is number {
  return typeof length === 'number' && Number.isInteger(length) && length >= 2 && length <= 8;
}

/** Makes a series whose fields Waver computes, one episode for each measurement. */
export function computeSeries(
  pass: Pass,
  name: string,
  { length, columns: given }: Episodes,
  measure: (index: number) => Measurement,
): ReadSeries {
  const columns = new Map(given);
  let carry: Carry = { ghostStreak: 0 };
  for (let index = 0; index < length; index++) {
    const next = nextEpisode(carry, measure(index), pass.choices.emaWeight);
    carry = next.carry;
    for (const field in next.episode) {
      if (!columns.has(field)) columns.set(field, missingColumn(field, length));
      columns.get(field)![index] = Number(next.episode[field]);
    }
  }
  if (pass.choices.emaWeight === undefined && carry.ema !== undefined) {
    pass.guess('emaWeight', `The EMA gives the newest CI a weight of ${DEFAULT_EMA_WEIGHT}`);
  }
  const computed = FIELD_NAMES.filter((field) => columns.has(field));
  return { name, episodes: { length, columns }, computed };
}

function fleetMedian(means: number[]): number | undefined {
  const sorted = means.filter((mean) => !Number.isNaN(mean)).sort((a, b) => a - b);
  if (sorted.length < SMALLEST_FLEET) return undefined;
  return (sorted[(sorted.length - 1) >> 1]! + sorted[sorted.length >> 1]!) / 2;
}

/** Gathers bare scores, and at the end makes an episode of each run of them. */
export class Scores {
  private readonly lists = new Map<string, { values: GrowingList; length: number }>();
  private readonly numbers: NumberReader;
  private readonly reader: ScoreReader;
  private runLength: number;
  /** The key, `n` or `config.n`, by which the input gave the length of a run. */
  private lengthKey?: string;
  private total = 0;

  constructor(private readonly pass: Pass) {
    this.numbers = new NumberReader(pass, 'score');
    this.reader = new ScoreReader(pass, 'score', this.numbers, Math.round);
    this.runLength = pass.choices.runLength ?? DEFAULT_RUN_LENGTH;
  }

  get isEmpty(): boolean {
    return this.lists.size === 0;
  }

  /** Takes the length of a run from `n` or `config.n` beside `count` scores, as CI-1T does. */
  takeRunLength({ n, config }: JsonObject, count?: number): void {
    const { pass } = this;
    const given = n ?? (isJsonMap(config) ? config.n : undefined);
    const { runLength, as } = pass.choices;
    if (given === undefined || given === null || runLength || as === 'values') return;
    const key = given === n ? 'n' : 'config.n';
    const length = typeof given === 'string' ? Number(given) : given;
    const refuse = (problem: string): never => {
      pass.field = key.split('.')[0]!;
      const message = `At line ${pass.line}, ${key} is ${quote(given)}${problem}. Correct it, or choose the length of a run.`;
      throw new Refusal(message, 'runLength', pass.line);
    };
    if (!isRunLength(length)) {
      if (length !== count) refuse('; expected 2 to 8 scores to an episode');
      return pass.warn(`${key} was taken for a count, since no run is that long.`, 'runLength');
    }
    if (this.lengthKey && length !== this.runLength)
      refuse(`, but it was ${this.runLength} before`);
    this.runLength = length;
    this.lengthKey = key;
  }

  add(cell: unknown, name: string): void {
    const series = name.normalize();
    const value = this.read(cell);
    if (Number.isNaN(value)) this.pass.warn('Some scores are missing, so their runs have no CI.');
    if (!this.lists.has(series)) {
      checkLimit('series', this.lists.size + 1);
      this.lists.set(series, { values: new GrowingList(Float64Array), length: 0 });
    }
    const list = this.lists.get(series)!;
    list.values.set(list.length++, value);
    if (list.length % this.runLength === 0) checkLimit('episodes', ++this.total);
  }

  /** A skipped score keeps its place as a missing one, or every later run would shift. */
  private read(cell: unknown): number {
    const value = this.reader.read(cell);
    if (typeof value === 'number') return value;
    const problem = describeBadCell('the score', cell, value);
    const { skipBadRows, as } = this.pass.choices;
    if (this.numbers.read(cell) !== undefined && !skipBadRows && !as) {
      throw new Refusal(
        `At ${this.pass.place}, ${problem}. Other numbers can be read as values.`,
        'as',
        this.pass.line,
      );
    }
    this.pass.badRow(problem);
    return NaN;
  }

  finish(): ReadSeries[] {
    const { pass, runLength } = this;
    if (this.isEmpty) return [];
    NumberReader.settle([this.numbers]);
    const lists = [...this.lists.values()].map(({ values, length }) => values.take(length));
    this.reader.toSteps(lists);
    this.explain(lists.reduce((sum, list) => sum + (list.length % runLength), 0));

    const runOf = (list: Column, index: number): number[] => {
      const run: number[] = [];
      for (let at = index * runLength; run.length < runLength; at++) run.push(list[at] ?? NaN);
      return run;
    };
    const meanOf = (run: number[]) => run.reduce((sum, score) => sum + score) / runLength;
    const medians: (number | undefined)[] = [];
    const measure = (list: Column, index: number): Measurement => {
      const run = runOf(list, index);
      if (run.some(Number.isNaN)) return {};
      if (pass.choices.as === 'disagreement') return { ci: meanScore(run) };
      const ci = Math.max(...run) - Math.min(...run);
      if (lists.length < SMALLEST_FLEET) return { ci };
      if (!(index in medians))
        medians[index] = fleetMedian(lists.map((each) => meanOf(runOf(each, index))));
      const median = medians[index];
      return median === undefined
        ? { ci }
        : { ci, offTarget: Math.abs(meanOf(run) - median) > OFF_FLEET };
    };
    return [...this.lists.keys()]
      .map((name, node) => {
        const list = lists[node]!;
        const blank = { length: Math.floor(list.length / runLength), columns: new Map() };
        return computeSeries(pass, name, blank, (index) => measure(list, index));
      })
      .filter(({ episodes }) => episodes.length > 0);
  }

  private explain(leftOver: number): void {
    const { pass, runLength } = this;
    if ([...this.lists.values()].every(({ length }) => length < runLength)) {
      const remedy = 'Give more, or read them as values.';
      throw new Refusal(
        `An episode takes ${runLength} scores, and there are fewer. ${remedy}`,
        'as',
      );
    }
    if (!pass.choices.as) pass.guess('as', 'The numbers were read as prediction scores');
    const source = this.lengthKey ? `, as ${this.lengthKey} says` : '';
    if (!pass.choices.runLength)
      pass.guess('runLength', `${runLength} scores make an episode${source}`);
    if (pass.choices.as !== 'disagreement') {
      pass.warn(
        "The numbers were read as prediction scores: CI is the highest minus the lowest in each run. A probe's scores must be read as disagreement, which takes the mean.",
        'as',
      );
    }
    if (leftOver > 0) {
      const count = plural(leftOver, 'score');
      pass.warn(`Left out ${count} at the end: too few for a run of ${runLength}.`, 'runLength');
    }
  }
}
