import { usualStep } from '../../../episodes/axis';
import { isTimed, type Column, type Episodes } from '../../../episodes/columns';
import { FIELDS, inWritingOrder, isField, TIME } from '../../../episodes/fields';
import { DAY_MS } from '../../../time';
import { boundOf, isBoundInPercent } from '../../language/bound';
import { columnOf, fieldOf, usesOf } from '../../language/names';
import { print, printName } from '../../language/print';
import { printSpan, roundTimeWithin } from '../../language/span';
import type { Bound } from '../../language/tree';
import type { Tuning } from '../signal';

/** The families of rule. Each is checked on later incidents as a whole. */
export type Kind = 'plain' | 'average' | 'rise' | 'zscore' | 'usual' | 'draft' | 'either';

/** Something that a threshold can be put on. */
export interface Shape {
  kind: Kind;
  /** The column that it reads, or the first of them. */
  column: string | undefined;
  /** A condition on it, whose bound is yet to be moved. */
  when: string;
  bound: Bound;
  directions: Bound['direction'][];
  /** How much harder it is to read than a plain threshold, and how much easier to fit by luck. */
  complexity: number;
  /** Whether it is the draft's own, for which the draft's `clearWhen` was written. */
  isOwn: boolean;
  /** Whether its thresholds are those that most values pass, which only a long `for` makes rare. */
  isMild?: boolean;
}

type Form = [kind: Kind, complexity: number, subject: string];

const EITHER_WAY: Bound['direction'][] = ['above', 'below'];

/** These windows are counted in episodes. */
const WINDOWS = { short: 6, medium: 24, long: 288 };

/** `usual` is unknown for the first two periods, and a cycle needs a few episodes to show. */
const PERIODS_NEEDED = 3;
const STEPS_A_PERIOD = 4;
/** Fewer moves in one direction may be real shifts of a level. */
const STEPS_OF_A_COUNTER = 5;

/** A window of about that many episodes, as a round time where the series has one near it. */
function windowOf(episodes: number, step: number): string {
  const ms = roundTimeWithin(episodes * step * 1.1) ?? 0;
  return printSpan(ms > (episodes * step) / 3 ? { ms } : { episodes });
}

/** Whether it only ever moves one way, and often, as a running total, a row number or a clock does. */
function isCounter(values: Column): boolean {
  let [rises, falls, before] = [0, 0, NaN];
  for (const value of values) {
    if (value > before) rises++;
    if (value < before) falls++;
    if (rises > 0 && falls > 0) return false;
    if (!Number.isNaN(value)) before = value;
  }
  return rises + falls >= STEPS_OF_A_COUNTER;
}

function formsOf(episodes: Episodes, timed: boolean, column: string, values: Column): Form[] {
  const name = isField(column) ? FIELDS[column].short : printName(column);
  // A threshold on a counter only names a date, so it would fit an incident and never fire again.
  if (isCounter(values)) return [['rise', 1, `delta(${name}, 2)`]];

  const step = timed ? usualStep(episodes, 'time') : NaN;
  const fitting = (...sizes: number[]): string[] =>
    sizes.filter((size) => size * 4 <= episodes.length).map((size) => windowOf(size, step));
  const { short, medium, long } = WINDOWS;
  const plain: Form = ['plain', 0, name];
  const averages = fitting(short, medium).map((window): Form => [
    'average',
    1,
    `avg(${name}, ${window})`,
  ]);
  // Flags and levels have no spread to measure against, and no level for the time of day.
  if ((fieldOf(column)?.kind ?? 'score') !== 'score') return [plain, ...averages];

  const times = episodes.columns.get(TIME);
  const duration = timed ? times!.at(-1)! - times![0]! : 0;
  const hasRatios = values.every((value) => !(value <= 0));
  const departures = [1, 7]
    .filter((days) => duration >= PERIODS_NEEDED * days * DAY_MS)
    .filter((days) => step * STEPS_A_PERIOD <= days * DAY_MS)
    .flatMap((days): Form[] => {
      const usual = `usual(${name}, ${days}d)`;
      const forms = [`${name} - ${usual}`, ...(hasRatios ? [`${name} / ${usual}`] : [])];
      return [
        ...forms.map((form): Form => ['usual', 2, form]),
        ...fitting(short).flatMap((window) =>
          forms.map((form): Form => ['usual', 3, `avg(${form}, ${window})`]),
        ),
        ['usual', 3, `abs(${name} - ${usual})`],
      ];
    });
  const zScores = fitting(medium, long).map((window): Form => [
    'zscore',
    2,
    `zscore(${name}, ${window})`,
  ]);
  return [plain, ...averages, ...departures, ...zScores];
}

function varies(values: Column): boolean {
  const first = values.find((value) => !Number.isNaN(value));
  return values.some((value) => value !== first && !Number.isNaN(value));
}

/**
 * The draft's own subject first, then the simplest shapes, and last the draft's mild thresholds.
 * Without `everyMetric`, only the column that the draft bounds is put into other shapes.
 */
export function shapesOf({ rule, bound, frame }: Tuning, everyMetric: boolean): Shape[] {
  const { episodes } = frame;
  const all = inWritingOrder(episodes.columns.keys()).filter((column) => column !== TIME);
  const ownColumn = columnOf(usesOf(bound.subject).names[0] ?? '', all);
  const columns = everyMetric
    ? all
    : all.filter((column) => column === ownColumn && bound.subject.kind === 'name');
  const timed = isTimed(episodes);
  const shapes = columns.flatMap((column) => {
    const values = episodes.columns.get(column)!;
    // No rule can name a column whose name is empty.
    if (column === '' || !varies(values)) return [];
    return formsOf(episodes, timed, column, values).map(([kind, complexity, subject]): Shape => {
      const when = `${subject} > ${isBoundInPercent(`${subject} > 0`, all) ? '0%' : '0'}`;
      const bound = boundOf(when)!;
      const directions = bound.subject.kind === 'abs' ? EITHER_WAY.slice(0, 1) : EITHER_WAY;
      return { kind, column, when, bound, directions, complexity, isOwn: false };
    });
  });
  const twin = shapes.find((shape) => print(shape.bound.subject) === print(bound.subject));
  const own: Shape = {
    kind: 'draft',
    column: ownColumn,
    directions: EITHER_WAY,
    complexity: 1,
    ...twin,
    when: rule.source.when,
    bound,
    isOwn: true,
  };
  const others = shapes.filter((shape) => shape !== twin);
  const mild = { ...own, isMild: true, complexity: own.complexity + 2 };
  return [own, ...others.sort((a, b) => a.complexity - b.complexity), mild];
}
