import { formatCount } from '../../text';
import { dayIn } from '../cells/zones';
import { ReadAgain, type Pass } from '../pass';
import { Refusal } from '../refusal';

const NEEDED = { day: 'time', run: 'run' } as const;

/** Tells the day or the run of each answer, where the user asked to keep those apart. */
export class Splitting {
  private readonly seen = { day: new Set<number | string>(), run: new Set<number | string>() };
  private readonly dayOf: (time: number) => number;
  /** Whether an answer lacked its day or its run before any answer had one. */
  private hasUnplaced = false;

  constructor(private readonly pass: Pass) {
    this.dayOf = dayIn(pass.choices.zone || 'UTC');
  }

  /** Whether the answers so far come from several days or runs. */
  get isPossible(): boolean {
    return this.seen.day.size > 1 || this.seen.run.size > 1;
  }

  /** Returns the part that an answer belongs to, or undefined if the answer cannot be placed. */
  partOf(time: number, run: string | undefined): number | string | undefined {
    const { seen, pass } = this;
    const parts = { day: Number.isNaN(time) ? undefined : this.dayOf(time), run };
    if (parts.day !== undefined) seen.day.add(parts.day);
    if (parts.run !== undefined) seen.run.add(parts.run);
    const { split } = pass.choices;
    if (!split) return '';
    if (parts[split] !== undefined) {
      pass.lateFacts.canSplit = true;
      if (this.hasUnplaced) throw new ReadAgain();
    } else if (pass.lateFacts.canSplit) {
      pass.badRow(`the answer has no ${NEEDED[split]}, which a split by ${split} needs`);
    } else this.hasUnplaced = true;
    return parts[split];
  }

  /** Runs after the last answer. It refuses a split that cannot be made, and offers one that can. */
  settle(): void {
    const { seen, pass } = this;
    const { split, zone } = pass.choices;
    if (split && this.hasUnplaced) {
      throw new Refusal(
        `The answers cannot be split by ${split}: none has a ${NEEDED[split]}.`,
        'split',
      );
    }
    if (split === 'day' && !zone && seen.day.size > 0) pass.guess('zone', 'Days were taken in UTC');
    if (split) return;
    for (const unit of ['day', 'run'] as const) {
      const { size } = seen[unit];
      if (size < 2) continue;
      pass.guess(
        'split',
        `Answers from ${formatCount(size)} ${unit}s were taken together. Split them by ${unit} to see a change`,
      );
    }
  }
}
