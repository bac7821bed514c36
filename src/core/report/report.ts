/** What a report holds, and what that adds up to. */
import {
  DECISIONS,
  type Comparison,
  type Decision,
  type PromptComparison,
  type SideFigures,
} from '../comparison/types';

/** The answers of one side alone. The comparison of a side with itself has this shape. */
export interface RunSummary {
  after: SideFigures;
  /** Sentences that qualify the run, such as a count of cut-off answers. */
  notes?: string[];
  prompts: Pick<PromptComparison, 'prompt' | 'expected' | 'after'>[];
}

/** Each model belongs in one of the four lists. */
export interface Report {
  title: string;
  time: number;
  comparisons: { name: string; comparison: Comparison }[];
  /** The models that were asked without a baseline. */
  runs?: { name: string; run: RunSummary }[];
  /** The models that could not be asked, each with the cause and the fix. */
  failures?: { name: string; error: string }[];
  /** The models that only one side has, each with what to do. They count as not assessed. */
  unpaired?: { name: string; reason: string }[];
}

export type Outcome = Decision | 'not asked' | 'no baseline';

const WORST_FIRST: readonly Outcome[] = ['not asked', ...DECISIONS, 'no baseline'];

/** One model of a report. */
export interface Section {
  name: string;
  outcome: Outcome;
  finding: string;
  comparison?: Comparison;
  run?: RunSummary;
}

const NO_BASELINE = 'Nothing was compared. Keep these results as the baseline of the next run.';

/** Lists the models of a report, worst first. */
export function sectionsOf({ comparisons, runs, failures, unpaired }: Report): Section[] {
  const sections: Section[] = [];
  for (const { name, comparison } of comparisons)
    sections.push({ name, outcome: comparison.decision, finding: comparison.finding, comparison });
  for (const { name, run } of runs ?? [])
    sections.push({ name, outcome: 'no baseline', finding: NO_BASELINE, run });
  for (const { name, error } of failures ?? [])
    sections.push({ name, outcome: 'not asked', finding: error });
  for (const { name, reason } of unpaired ?? [])
    sections.push({ name, outcome: 'not assessed', finding: reason });
  return sections.sort((a, b) => WORST_FIRST.indexOf(a.outcome) - WORST_FIRST.indexOf(b.outcome));
}

/** Returns the outcome of the worst model. A report of no model has assessed nothing. */
export function outcomeOf(report: Report): Outcome {
  return sectionsOf(report)[0]?.outcome ?? 'not assessed';
}

/** Whether the command exits with 0. */
export function passes(outcome: Outcome): boolean {
  return outcome === 'same' || outcome === 'better' || outcome === 'no baseline';
}
