/** Ends `waver run` and `waver compare`: prints the verdict, writes the reports and picks the exit code. */
import { outcomeOf, passes, sectionsOf, type Outcome, type Report } from '../../core/report';
import { EXIT, printTexts, type Terminal } from '../terminal';
import type { Judged } from './judge';
import type { VerdictFlags } from './options';
import { writeReports } from './outputs';
import { verdictAsJson } from './verdict-json';
import { verdictAsText } from './verdict-text';

function reportOf(title: string, models: readonly Judged[]): Report {
  return {
    title,
    time: Date.now(),
    comparisons: models.flatMap(({ name, comparison }) => (comparison ? { name, comparison } : [])),
    runs: models.flatMap(({ name, run }) => (run ? { name, run } : [])),
    failures: models.flatMap(({ name, error }) => (error ? { name, error } : [])),
    unpaired: models.flatMap(({ name, unpaired: reason }) => (reason ? { name, reason } : [])),
  };
}

function codeOfOutcome(outcome: Outcome): number {
  if (passes(outcome)) return EXIT.fine;
  if (outcome === 'not asked') return EXIT.unasked;
  return outcome === 'not assessed' ? EXIT.badInput : EXIT.alert;
}

export function exitCodeOf(models: readonly Judged[]): number {
  return codeOfOutcome(outcomeOf(reportOf('', models)));
}

/** The verdict is printed first, so that a report which cannot be written does not take it along. */
export async function giveVerdict(
  title: string,
  models: readonly Judged[],
  flags: VerdictFlags,
  terminal: Terminal,
): Promise<void> {
  const report = reportOf(title, models);
  const byName = new Map(models.map((model) => [model.name, model]));
  const sections = sectionsOf(report).map(({ name, outcome, finding }) => ({
    ...byName.get(name)!,
    outcome,
    finding,
  }));
  const write = flags.format === 'json' ? verdictAsJson : verdictAsText;
  await printTexts(terminal, write(sections));
  await writeReports(flags.report, report);
}
