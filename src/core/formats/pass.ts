import { Refusal } from './refusal';
import type { Guess, ImportChoices, Remark } from './types';

const SKIPPED_PLACES_KEPT = 9;

/** What only the later part of an input revealed about its earlier part. */
export interface LateFacts {
  dateOrder?: ImportChoices['dateOrder'];
  /** Numeric times are a spreadsheet's day numbers, not epoch seconds. */
  dayNumbers?: boolean;
  decimalMarks: Map<string, ImportChoices['decimalMark']>;
  /** Columns that hold numbers, so that text in them is a bad value. */
  numericColumns: Set<string>;
  /** Columns whose cells differ in their units, which therefore cannot be dropped. */
  mixedUnits: Set<string>;
  /** A series' name that came after its episodes. */
  lateName?: string;
  /** The names of a fleet's nodes, if some came after their episodes, or that it is read whole. */
  fleet?: string[] | 'whole';
  /** Episodes inside an envelope are read only if it has no numbers of its own. */
  envelope?: 'seen' | 'open';
  /** The rows are recorded answers, so one that lacks them is bad rather than an episode. */
  hasAnswers?: boolean;
}

export function noLateFacts(): LateFacts {
  return { decimalMarks: new Map(), numericColumns: new Set(), mixedUnits: new Set() };
}

/** Thrown once the late facts has grown, to read again from the top. */
export class ReadAgain extends Error {}

/** One pass over the input: where it is, and what it has to tell the user. */
export class Pass {
  readonly guesses = new Map<string, Guess>();
  readonly warnings = new Map<string, Remark>();
  skippedRows = 0;
  firstSkipped = '';
  /** The places of the next few. */
  readonly alsoSkipped: string[] = [];
  /** The place being read. Zero means that it does not apply. */
  line = 0;
  document = 0;
  item = 0;
  itemNoun = 'episode';
  node = '';

  constructor(
    readonly choices: ImportChoices,
    readonly lateFacts: LateFacts,
  ) {}

  get place(): string {
    const parts = [
      this.line && `line ${this.line}`,
      this.document && `JSON document ${this.document}`,
      this.node,
      this.item && `${this.itemNoun} ${this.item}`,
    ];
    return parts.filter(Boolean).join(', ') || 'episode 1';
  }

  guess(choice: keyof ImportChoices, description: string): void {
    this.guesses.set(description, { choice, description });
  }

  warn(message: string, choice?: keyof ImportChoices): void {
    this.warnings.set(message, choice ? { message, choice } : { message });
  }

  /** Refuses the input, or counts the row if the user chose to skip bad ones. */
  badRow(problem: string, place: string = this.place): void {
    const message = `At ${place}, ${problem}.`;
    if (!this.choices.skipBadRows) {
      throw new Refusal(`${message} Correct it, or skip the bad rows.`, 'skipBadRows');
    }
    if (this.skippedRows++ === 0) this.firstSkipped = message;
    else if (this.alsoSkipped.length < SKIPPED_PLACES_KEPT) this.alsoSkipped.push(place);
  }
}
