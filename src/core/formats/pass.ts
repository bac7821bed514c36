import type { JsonObject } from '../json';
import { formatCount } from '../text';
import { checkLimit } from './limits';
import { Place } from './place';
import { Refusal, remarkOf } from './refusal';
import type { Guess, ImportChoices, Remark } from './types';

const SKIPPED_PLACES_KEPT = 9;

/** These facts show only in the later part of an input, but change how its earlier part is read. */
export interface LateFacts {
  /** The name of the encoding. A late byte that is not UTF-8 changes it to Windows-1252. */
  encoding?: string;
  dateOrder?: ImportChoices['dateOrder'];
  /** Numeric times are a spreadsheet's day numbers, not epoch seconds. */
  dayNumbers?: boolean;
  decimalMarks: Map<string, ImportChoices['decimalMark']>;
  /** These columns hold numbers, so text in them is a bad value. */
  numericColumns: Set<string>;
  /** The unit that each column of several units is converted to, or null if they do not convert. */
  mixedUnits: Map<string, string | null>;
  /** A column of scores is on two scales, and the next pass stops at the first cell of the rarer. */
  mixedScale?: { column: string; odd: 'large' | 'small'; mixture: string };
  /** A table that names its series in another tool's way has more than one. */
  hasSeveralSeries?: boolean;
  /** The name of the series, where the JSON gives it after the episodes. */
  lateName?: string;
  /**
   * The names of a fleet's nodes, where some follow their episodes. It is `whole` if the fleet
   * cannot be read a few episodes at a time.
   */
  fleet?: string[] | 'whole';
  /**
   * A document with only the first item of its long list, which tells how to read the items. It is
   * `whole` if the document turned out not to be a listing.
   */
  outline?: JsonObject | 'whole';
  /** A list has a broken row to skip, so it is cut by its indentation. If that fails, it is refused. */
  brokenRows?: { indent: string; refusal: Refusal };
  /** Episodes inside an envelope are read only if it has no numbers of its own. */
  envelope?: 'seen' | 'open';
  /** The rows are recorded answers, so one that lacks them is bad rather than an episode. */
  hasAnswers?: boolean;
  /** The model and time of the first reply, for the failed calls before it, which name neither. */
  firstCompletion?: { model?: string; time?: unknown };
  /** Whether the rows hold one answer each. Once that is `confirmed`, any other row is a bad one. */
  answerRows?: 'assumed' | 'confirmed' | 'no';
  /** These headings stood beside a better name for the model's answer, so they hold something else. */
  notAnswers: Set<string>;
  /** Some answers have the day or the run that they are split by, so one that lacks it is bad. */
  canSplit?: boolean;
  /** Answers were read, or the syntax is broken. Pointing at fields then mends no bad row. */
  isUnderstood?: boolean;
}

export function noLateFacts(): LateFacts {
  return {
    decimalMarks: new Map(),
    numericColumns: new Set(),
    notAnswers: new Set(),
    mixedUnits: new Map(),
  };
}

/**
 * Some facts, such as the decimal mark, only show late in a file. A reader that learns one records
 * it in `LateFacts` and throws this, and the import starts over with it.
 */
export class ReadAgain extends Error {}

/** A pass is one reading of the input. It tracks the place being read and what to tell the user. */
export class Pass extends Place {
  readonly guesses = new Map<string, Guess>();
  readonly warnings = new Map<string, Remark>();
  /** The unit in which each metric was read, if its cells had one. */
  readonly units = new Map<string, string>();
  /** The time of each model's latest answer, where answers are grouped. */
  readonly lastAnswered = new Map<string, number>();
  skippedRows = 0;
  firstSkipped = '';
  firstSkippedLine = 0;
  /** The places of the next few rows that were skipped after the first. */
  readonly alsoSkipped: string[] = [];
  private readonly doubts = new Map<string, { first: string; line: number; rows: number }>();
  /** How many texts within the input, such as tool results, are open around the place. */
  wrappers = 0;

  constructor(
    readonly choices: ImportChoices,
    readonly lateFacts: LateFacts,
  ) {
    super();
  }

  /** Whether a message will say where the next bad row is. The rest are only counted. */
  get namesNextBadRow(): boolean {
    return this.skippedRows === 0 || this.alsoSkipped.length < SKIPPED_PLACES_KEPT;
  }

  /** Reads text that lies within the input, and comes back to the present place. */
  within<Result>(read: () => Result): Result {
    const before = this.mark();
    checkLimit('nesting', ++this.wrappers);
    if (this.hasLine) this.outer ??= before;
    this.line = 0;
    const result = read();
    this.wrappers--;
    this.moveTo(before);
    return result;
  }

  guess(choice: keyof ImportChoices, description: string): void {
    this.guesses.set(description, { choice, description });
  }

  warn(message: string, choice?: keyof ImportChoices, line?: number): void {
    this.warnings.set(message, remarkOf({ message, choice, line }));
  }

  /** Warns of a row that is read all the same. The rows with one `kind` of doubt share a warning. */
  doubtRow(kind: string, doubt: string): void {
    const { first, line, rows } = this.doubts.get(kind) ?? {
      first: `At ${this.place}, ${doubt}.`,
      line: this.line,
      rows: 0,
    };
    this.doubts.set(kind, { first, line, rows: rows + 1 });
    const others = rows > 0 ? ` There are ${formatCount(rows + 1)} such rows.` : '';
    this.warnings.set(kind, remarkOf({ message: first + others, line }));
  }

  /** Refuses the input, or counts the row if the user chose to skip bad ones. */
  badRow(problem: string, at: Pick<Place, 'place' | 'line'> = this): void {
    const { skipBadRows } = this.choices;
    if (skipBadRows && !this.namesNextBadRow) return void this.skippedRows++;
    this.problem = problem;
    const { place, line } = at;
    this.problem = '';
    const message = `At ${place}, ${problem}.`;
    if (!skipBadRows)
      throw new Refusal(`${message} Correct it, or skip the bad rows.`, 'skipBadRows', line);
    if (this.skippedRows++ === 0) {
      this.firstSkipped = message;
      this.firstSkippedLine = line;
    } else this.alsoSkipped.push(place);
  }
}
