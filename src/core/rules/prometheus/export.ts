import { freeName, messageOf } from '../../text';
import { printSpan } from '../language/span';
import { checkRule, compileRule, treesOf, type CompiledRule, type Rule } from '../rule';
import { alertsFor, refuseLimits } from './alerts';
import { rulesFileOf, testsFilesOf, type ExportedFile, type Part, type TestsFile } from './files';
import { caveatsOn, GAP_WARNING, meaningOf, notesOn, zeroDivisors } from './notes';
import { columnNamed, prometheusName, prometheusNamesIn } from './selectors';
import type { GivenStep } from './step';
import { Inexpressible } from './syntax';
import { countsTime, listSeries, timingsOf, type Source, type Timing } from './timings';
import { unitTestFor, type Coverage } from './unit-test';

export interface PrometheusExport {
  /** A rule has an entry, here or in `leftOut`, for each step among the series that it covers. */
  exported: { name: string; timing: string; caveats: string[]; coverage: Coverage }[];
  leftOut: { name: string; reason: string }[];
  /** How many rules were exported for every series that they cover, and how many for only some. */
  counts: { whole: number; partial: number };
  /** The rough steps of the series that a rule needs a step for, and has none. */
  roughSteps: string[];
  /** The gauges that the rules read. */
  metrics: { name: string; holds: string }[];
  gapWarning: string;
  /** What Prometheus must be given. They also head the rules file. */
  notes: string[];
  rulesFile?: ExportedFile;
  /** One for each step, since promtool evaluates everything in a file at one interval. */
  testsFiles: TestsFile[];
}

function compiled(written: Rule): CompiledRule {
  const error = checkRule(written).find(({ severity }) => severity === 'error');
  if (error) throw new Inexpressible(`It has an error in “${error.field}”: ${error.message}`);
  const rule = compileRule(written);
  refuseLimits(rule);
  return rule;
}

function partFor(rule: CompiledRule, name: string, timing: Timing): Part {
  const columns = [
    ...new Set(
      timing.sources
        .flatMap(({ frame }) => [frame, ...(frame.others?.values() ?? [])])
        .flatMap(({ episodes }) => [...episodes.columns.keys()]),
    ),
  ];
  const names = treesOf(rule).flatMap(prometheusNamesIn);
  return {
    rule,
    name,
    timing,
    reads: names.map((each) => columnNamed(each.name, columns)),
    alerts: alertsFor(rule, name, { columns, step: timing.step, scope: timing.scope }),
    caveats: [...caveatsOn(rule, timing.step), ...zeroDivisors(rule, timing)],
    ...unitTestFor(rule, name, timing, columns),
  };
}

/** Gives the reason instead, if `work` meets something that PromQL cannot say. */
function attempt<T extends object>(work: () => T): T | string {
  try {
    return work();
  } catch (error) {
    if (error instanceof Inexpressible) return messageOf(error);
    throw error;
  }
}

/** `sources` give each rule its steps and its tests. The earlier ones are preferred. */
export function exportToPrometheus(
  rules: readonly Rule[],
  sources: readonly Source[] = [],
  given?: GivenStep,
): PrometheusExport {
  const parts: Part[] = [];
  const leftOut: PrometheusExport['leftOut'] = [];
  const counts = { whole: 0, partial: 0 };
  const roughSteps = new Set<string>();

  for (const written of rules) {
    const rule = attempt(() => compiled(written));
    if (typeof rule === 'string') {
      leftOut.push({ name: written.name, reason: rule });
      continue;
    }
    const name = freeName(
      written.name,
      parts.map((part) => part.name),
    );
    const timings = timingsOf(rule, sources, given);
    let kept = 0;
    for (const timing of timings) {
      for (const { roughStep: ms } of !timing.step && countsTime(rule) ? timing.sources : [])
        if (ms) roughSteps.add(printSpan({ ms }));
      const part = attempt(() => partFor(rule, name, timing));
      if (typeof part === 'string') {
        const which = timings.length > 1 ? `For ${listSeries(timing.names)}: ` : '';
        const reason = timing.step ? which + part : `${timing.origin} ${part}`;
        leftOut.push({ name: written.name, reason });
      } else {
        parts.push(part);
        kept++;
      }
    }
    if (kept > 0) counts[kept < timings.length ? 'partial' : 'whole']++;
  }

  const metrics = [...new Set(parts.flatMap(({ reads }) => reads))].map((column) => ({
    name: prometheusName(column),
    holds: meaningOf(column),
  }));
  const notes = notesOn(parts);
  const heading = [
    'Alerting rules from Waver, for Prometheus 2.42 or later.',
    GAP_WARNING,
    ...notes,
    '',
    ...metrics.map(({ name, holds }) => `${name}: ${holds}`),
    ...leftOut.map(({ name, reason }) => `Left out: ${name}. ${reason}`),
  ];
  return {
    exported: parts.map(({ name, timing, caveats, coverage }) => ({
      name,
      timing: timing.origin,
      caveats,
      coverage,
    })),
    leftOut,
    counts,
    roughSteps: [...roughSteps],
    metrics,
    gapWarning: GAP_WARNING,
    notes,
    rulesFile: parts.length > 0 ? rulesFileOf(parts, heading) : undefined,
    testsFiles: testsFilesOf(parts),
  };
}
