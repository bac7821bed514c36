/** Splits the rows of one model into runs. */
import type { RecordedAnswers } from '../formats/types';
import { groupBy } from '../group-by';
import { askedKey } from './asked';

/** What the split needs to know of a row. */
export interface Asking {
  /** Rows that ask the same have the same key. */
  key: string | number;
  /** The number of answers in the row. */
  answers: number;
  time?: number;
  /** The run that the row says it belongs to. */
  run?: string;
}

export interface RecordedRun {
  /** The positions of its rows, from 0 and in order. Rows that ask the same belong together. */
  rows: number[];
  /** It is present where the rows named their run. */
  name?: string;
  /** The time of its first row. */
  time?: number;
}

/** Every pair of a prompt's answers is compared, so a run takes no more of them together. */
export const MOST_POOLED = 200;

/** Rows that are further apart were not asked in one sitting. */
const PAUSE_MS = 3_600_000;
/** This many prompts tell a run that begins again from a prompt that is merely listed twice. */
const LOOK_AHEAD = 20;

/** Neighbouring rows that ask the same in one sitting. */
interface Block {
  key: Asking['key'];
  rows: number[];
}

class Splitter {
  readonly #askings: readonly Asking[];
  readonly #blocks: Block[] = [];
  /** Whether the log asks each prompt several times before it goes on to the next. */
  readonly #isGrouped: boolean;

  constructor(askings: readonly Asking[], rows: readonly number[]) {
    this.#askings = askings;
    for (const row of rows) {
      const { key } = askings[row]!;
      const last = this.#blocks.at(-1);
      if (last?.key === key && this.#between(last.rows.at(-1)!, row) < PAUSE_MS)
        last.rows.push(row);
      else this.#blocks.push({ key, rows: [row] });
    }
    const repeated = this.#blocks.filter((block) => block.rows.length > 1);
    this.#isGrouped = repeated.length * 2 > this.#blocks.length;
    if (!this.#isGrouped)
      this.#blocks = rows.map((row) => ({ key: askings[row]!.key, rows: [row] }));
  }

  split(): number[][] {
    const runs: number[][] = [];
    for (let start = 0, end; start < this.#blocks.length; start = end) {
      end = this.#endOfPass(start);
      const first = runs.length;
      for (const block of this.#blocks.slice(start, end)) {
        let depth = first;
        for (const turn of this.#turnsOf(block)) {
          const run = (runs[depth++] ??= []);
          for (const row of turn) run.push(row);
        }
      }
    }
    return runs;
  }

  /** The time between two rows, or 0 where either has none. */
  #between(earlier: number, later: number): number {
    return this.#askings[later]!.time! - this.#askings[earlier]!.time! || 0;
  }

  #pauseBefore(block: number): number {
    return this.#between(this.#blocks[block - 1]!.rows.at(-1)!, this.#blocks[block]!.rows[0]!);
  }

  /** Rows of one answer are the samples of one turn. A row of several is a turn of its own. */
  #turnsOf({ rows }: Block): number[][] {
    const turns: number[][] = [];
    for (const row of rows) {
      const turn = turns.at(-1) ?? [];
      const last = turn.at(-1);
      const joins =
        last !== undefined &&
        turn.length < MOST_POOLED &&
        [last, row].every((each) => this.#askings[each]!.answers === 1);
      if (joins) turn.push(row);
      else turns.push([row]);
    }
    return turns;
  }

  /** A pass goes through the prompts once. It ends at the block with which they begin again. */
  #endOfPass(start: number): number {
    const seen = new Map<Asking['key'], { row: number; answers: number }>();
    for (let index = start; index < this.#blocks.length; index++) {
      const { key, rows } = this.#blocks[index]!;
      const earlier = seen.get(key);
      const answers = rows.reduce(
        (sum, row) => sum + this.#askings[row]!.answers,
        earlier?.answers ?? 0,
      );
      const beginsAgain =
        earlier &&
        (answers > MOST_POOLED ||
          this.#between(earlier.row, rows[0]!) >= PAUSE_MS ||
          this.#recursFrom(index, seen));
      if (beginsAgain) return this.#pauseWithin(start, index) ?? index;
      seen.set(key, { row: rows.at(-1)!, answers });
    }
    return this.#blocks.length;
  }

  /** Whether at least half of the prompts that come next have been asked in this pass. */
  #recursFrom(index: number, seen: ReadonlyMap<Asking['key'], unknown>): boolean {
    const { key, rows } = this.#blocks[index]!;
    const ahead = this.#blocks.slice(index, index + LOOK_AHEAD);
    const isSample = this.#blocks[index - 1]!.key === key && this.#askings[rows[0]!]!.answers === 1;
    // One more sample of the last prompt is no new beginning, unless that prompt is then left out.
    if (isSample) {
      const next = ahead.filter((block) => block.key !== key).slice(0, seen.size);
      const comesRound = ahead.slice(1, seen.size + 1).some((block) => block.key === key);
      return !comesRound && next.length > 0 && next.every((block) => seen.has(block.key));
    }
    const next = [...new Set(ahead.map((block) => block.key))].slice(0, seen.size);
    const recurring = next.filter((each) => seen.has(each)).length;
    // One repeat at the very end of a long list is no run.
    return recurring * 2 >= next.length && (recurring > 1 || seen.size < LOOK_AHEAD);
  }

  /** A run may open with prompts that are new. A pause before them shows where it really began. */
  #pauseWithin(start: number, end: number): number | undefined {
    const whole = this.#between(this.#blocks[start]!.rows[0]!, this.#blocks[end]!.rows[0]!);
    for (let index = end; index > start; index--) {
      const pause = this.#pauseBefore(index);
      if (pause >= PAUSE_MS && pause > whole * (2 / 3)) return index;
    }
    return undefined;
  }
}

/**
 * Rows that name their run are taken at their word. Among the others a run ends where its prompts
 * begin to recur. The runs are in the order of their first rows.
 */
export function splitIntoRuns(askings: readonly Asking[]): RecordedRun[] {
  return [...groupBy(askings.keys(), (row) => askings[row]!.run)]
    .flatMap(([name, rows]) => (name === undefined ? new Splitter(askings, rows).split() : [rows]))
    .sort((a, b) => a[0]! - b[0]!)
    .map((rows) => {
      const { run, time } = askings[rows[0]!]!;
      return { rows, name: run, time };
    });
}

/** A row without a prompt is a run by itself, so that its answers are never pooled with others. */
export function runNamedBy(row: RecordedAnswers, position: number): string | undefined {
  return row.hasNoPrompt ? `row ${position + 1}` : row.origin?.runId;
}

/** Splits rows that are all in memory. `timeAt` takes the position of a row. */
export function runsOf(
  rows: readonly RecordedAnswers[],
  timeAt: (position: number) => number | undefined = () => undefined,
): RecordedRun[] {
  return splitIntoRuns(
    rows.map((row, position) => ({
      key: askedKey(row),
      answers: row.responses.length,
      time: timeAt(position),
      run: runNamedBy(row, position),
    })),
  );
}
