import { groupBy } from '../../group-by';
import { freeName, messageOf } from '../../text';
import { obstacleTo } from '../engine/explain-parts';
import { derivedNamed } from '../language/derived';
import { fieldOf } from '../language/names';
import { printSpan } from '../language/span';
import { checkRule, compileRule, treesOf, type CompiledRule, type Rule } from '../rule';
import { alertsFor, escalates, LOOKBACK_MS, refuseLimits, type AlertingRule } from './alerts';
import { reachOf } from './excerpt';
import { remarksOn } from './remarks';
import { columnNamed, prometheusName, prometheusNamesIn } from './selectors';
import type { GivenStep } from './step';
import { duration, Inexpressible } from './syntax';
import { countsTime, listSeries, timingsOf, type Source, type Timing } from './timings';
import { testInterval, unitTestFor, type Coverage, type TestGroup } from './unit-test';
import { yamlFile } from './yaml-file';

export interface ExportedFile {
  /** Without its extension, `.yml`. */
  name: string;
  text: string;
}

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
  testsFiles: (ExportedFile & { step: string })[];
}

/** A rule as exported for the series of one step. */
interface Part {
  rule: CompiledRule;
  name: string;
  timing: Timing;
  /** The columns that it reads. */
  reads: string[];
  alerts: AlertingRule[];
  caveats: string[];
  coverage: Coverage;
  group?: TestGroup;
}

const GAP_WARNING =
  'Prometheus treats gaps differently: a missing value or a division by zero resolves an alert and restarts its wait, where Waver holds its state.';
const RULES_FILE = 'waver-rules';
const TESTS_FILE = 'waver-tests';
const DAY_MS = 86_400_000;
const DEFAULT_RETENTION_DAYS = 15;

function meaningOf(column: string): string {
  const field = fieldOf(column);
  if (!field) return `the metric ${column}`;
  const { label, kind, highest } = field;
  const ranges = {
    score: ', as a fraction from 0 to 1',
    level: `, from 0 to ${highest}`,
    flag: ', as 0 or 1',
    count: '',
  };
  const source = derivedNamed(column)?.sources[0];
  const standIn = source
    ? `; the same as ${prometheusName(source)} where every run is assessed`
    : '';
  return label + ranges[kind] + standIn;
}

function notesOn(parts: readonly Part[]): string[] {
  const longest = Math.max(0, ...parts.map(({ timing }) => timing.step ?? 0));
  return [
    'Every metric is a gauge whose label “series” holds the name of its series. The metrics of one series must have the same labels.',
    'A gauge keeps the value of an episode until the next. Scrape it once a step or faster, at an interval that divides the step.',
    ...(longest >= LOOKBACK_MS
      ? ['If samples are 5m or more apart, set --query.lookback-delta above that.']
      : []),
    ...(parts.some(({ rule }) => escalates(rule))
      ? [
          'A rule that escalates raises a second alert of the same name, with the severity “critical”.',
        ]
      : []),
    'Cooldowns, snoozes and channels are not exported: set them in Alertmanager.',
  ];
}

function caveatsOn(rule: CompiledRule, step: number | undefined): string[] {
  if (step === undefined && countsTime(rule))
    return [
      'Without a step its times run on the clock, so one episode that lasts can see them out.',
    ];
  const interval = testInterval(step);
  const reach = Math.max(...treesOf(rule).map((tree) => reachOf(tree, interval, 'most')));
  const days = Math.ceil((reach * interval) / DAY_MS);
  return days > DEFAULT_RETENTION_DAYS
    ? [
        `It reads further back than the ${DEFAULT_RETENTION_DAYS} days that Prometheus keeps by default. Set --storage.tsdb.retention.time to ${days}d or more.`,
      ]
    : [];
}

/** A query that divides by zero gives no sample, so in Prometheus it would pass for healthy. */
function zeroDivisors(rule: CompiledRule, { sources }: Timing): string[] {
  for (const { name, frame } of sources) {
    const obstacle = obstacleTo(rule, frame, frame.episodes.length - 1);
    if (obstacle?.kind === 'zero')
      return [
        `It cannot judge the last episode of ${listSeries([name])}, which Prometheus would not report: ${obstacle.sentence}`,
      ];
  }
  return [];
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

function rulesFileOf(parts: readonly Part[], heading: string[]): ExportedFile {
  const groups = [...groupBy(parts, ({ timing }) => timing.step)]
    .sort(([a], [b]) => (a ?? 0) - (b ?? 0))
    .map(([step, own]) => ({
      step,
      entries: own.flatMap((part) => part.alerts.map((alert) => ({ ...part, alert }))),
    }));
  const contents = groups.map(({ step, entries }) => ({
    name: step && groups.length > 1 ? `waver-${printSpan({ ms: step })}` : 'waver',
    interval: step && duration(step),
    rules: entries.map(({ alert }) => alert),
  }));
  const remarks = groups.flatMap(({ entries }, group) =>
    entries.map(({ rule, timing, caveats, alerts, alert }, index) => ({
      path: ['groups', group, 'rules', index],
      lines: [
        ...(alert === alerts[0] ? [timing.origin, ...caveats] : []),
        ...remarksOn(rule, alert),
      ],
    })),
  );
  return { name: RULES_FILE, text: yamlFile(heading, { groups: contents }, remarks) };
}

function testsFilesOf(parts: readonly Part[]): PrometheusExport['testsFiles'] {
  const files = [...groupBy(parts, ({ timing }) => testInterval(timing.step))]
    .filter(([, own]) => own.some(({ group }) => group))
    .sort(([a], [b]) => a - b);
  return files.map(([interval, own]) => {
    const step = printSpan({ ms: interval });
    const name = files.length > 1 ? `${TESTS_FILE}-${step}` : TESTS_FILE;
    const text = yamlFile(
      [
        `Run beside ${RULES_FILE}.yml: promtool test rules ${name}.yml`,
        'Each test is a stretch without gaps. The expected alerts are what Waver raises on that stretch alone.',
        ...own.map(({ name, coverage }) =>
          'untested' in coverage
            ? `${name}: no test. ${coverage.untested}`
            : `${name}: episodes ${coverage.from} to ${coverage.to} of “${coverage.series}”.`,
        ),
      ],
      {
        rule_files: [`${RULES_FILE}.yml`],
        evaluation_interval: duration(interval),
        tests: own.flatMap(({ group }) => group ?? []),
      },
    );
    return { name, step, text };
  });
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
