import { freeName, messageOf } from '../../text';
import { derivedNamed } from '../language/derived';
import { fieldOf } from '../language/names';
import { checkRule, compileRule, treesOf, type CompiledRule, type Rule } from '../rule';
import { alertsFor, escalates, LOOKBACK_MS, type AlertingRule } from './alerts';
import type { ShownSeries } from './excerpt';
import { remarksOn } from './remarks';
import { columnNamed, prometheusName, prometheusNamesIn } from './selectors';
import { regularStep } from './step';
import { duration, Inexpressible } from './syntax';
import { testInterval, unitTestFor, type Coverage, type TestGroup } from './unit-test';
import { yamlFile, type YamlComment } from './yaml-file';

export interface ExportedFile {
  /** Without its extension, `.yml`. */
  name: string;
  text: string;
}

export interface PrometheusExport {
  exported: { name: string; coverage: Coverage }[];
  leftOut: { name: string; reason: string }[];
  /** The gauges that the rules read. */
  metrics: { name: string; holds: string }[];
  gapWarning: string;
  /** What Prometheus must be given. They also head the rules file. */
  notes: string[];
  rulesFile?: ExportedFile;
  testsFile?: ExportedFile;
}

const GAP_WARNING =
  'Prometheus treats gaps differently: a missing value or a division by zero resolves an alert and restarts its wait, where Waver holds its state.';
const RULES_FILE = 'waver-rules';
const TESTS_FILE = 'waver-tests';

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

function notesOn(rules: readonly CompiledRule[], step: number | undefined): string[] {
  return [
    'Every metric is a gauge whose label “series” holds the name of its series. The metrics of one series must have the same labels.',
    step === undefined
      ? 'Without a series that has a regular step, spans in episodes cannot become times, and any tests set episodes a minute apart.'
      : `One episode is taken to be ${duration(step)}. Store one sample every ${duration(step)}${step >= LOOKBACK_MS ? ', and set --query.lookback-delta above that' : ''}.`,
    ...(rules.some(escalates)
      ? [
          'A rule that escalates raises a second alert of the same name, with the severity “critical”.',
        ]
      : []),
    'Cooldowns, snoozes and channels are not exported: set them in Alertmanager.',
  ];
}

function compiled(rule: Rule): CompiledRule {
  const error = checkRule(rule).find(({ severity }) => severity === 'error');
  if (error) throw new Inexpressible(`It has an error in “${error.field}”: ${error.message}`);
  return compileRule(rule);
}

/** `source` gives the step and the tests. Its frame holds every other series that a rule names. */
export function exportToPrometheus(rules: readonly Rule[], source?: ShownSeries): PrometheusExport {
  const stretches = source ? [source.frame, ...(source.frame.others?.values() ?? [])] : [];
  const columns = stretches.flatMap(({ episodes }) => [...episodes.columns.keys()]);
  const step = source && regularStep(source.frame.episodes);
  const exported: PrometheusExport['exported'] = [];
  const leftOut: PrometheusExport['leftOut'] = [];
  const kept: CompiledRule[] = [];
  const alerts: AlertingRule[] = [];
  const remarks: YamlComment[] = [];
  const tests: TestGroup[] = [];

  for (const written of rules) {
    try {
      const rule = compiled(written);
      const name = freeName(
        written.name,
        exported.map((each) => each.name),
      );
      for (const alert of alertsFor(rule, name, { columns, step })) {
        remarks.push({
          path: ['groups', 0, 'rules', alerts.length],
          lines: remarksOn(rule, alert),
        });
        alerts.push(alert);
      }
      const { coverage, group } = unitTestFor(rule, name, source, { columns, step });
      if (group) tests.push(group);
      exported.push({ name, coverage });
      kept.push(rule);
    } catch (error) {
      if (!(error instanceof Inexpressible)) throw error;
      leftOut.push({ name: written.name, reason: messageOf(error) });
    }
  }

  const read = new Set(
    kept
      .flatMap(treesOf)
      .flatMap(prometheusNamesIn)
      .map(({ name }) => columnNamed(name, columns)),
  );
  const metrics = [...read].map((column) => ({
    name: prometheusName(column),
    holds: meaningOf(column),
  }));
  const notes = notesOn(kept, step);
  const rulesText = yamlFile(
    [
      'Alerting rules from Waver, for Prometheus 2.42 or later.',
      GAP_WARNING,
      ...notes,
      '',
      ...metrics.map(({ name, holds }) => `${name}: ${holds}`),
      ...leftOut.map(({ name, reason }) => `Left out: ${name}. ${reason}`),
    ],
    { groups: [{ name: 'waver', interval: step && duration(step), rules: alerts }] },
    remarks,
  );
  const testsText = yamlFile(
    [
      `Run beside ${RULES_FILE}.yml: promtool test rules ${TESTS_FILE}.yml`,
      'Each test is a stretch without gaps. The expected alerts are what Waver raises on that stretch alone.',
      ...exported.map(({ name, coverage }) =>
        'untested' in coverage
          ? `${name}: no test. ${coverage.untested}`
          : `${name}: episodes ${coverage.from} to ${coverage.to}.`,
      ),
    ],
    { rule_files: [`${RULES_FILE}.yml`], evaluation_interval: duration(testInterval(step)), tests },
  );
  return {
    exported,
    leftOut,
    metrics,
    gapWarning: GAP_WARNING,
    notes,
    rulesFile: alerts.length > 0 ? { name: RULES_FILE, text: rulesText } : undefined,
    testsFile: tests.length > 0 ? { name: TESTS_FILE, text: testsText } : undefined,
  };
}
