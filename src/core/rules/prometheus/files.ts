/** Lays exported rules out as the files that Prometheus and promtool read. */
import { groupBy } from '../../group-by';
import { printSpan } from '../language/span';
import type { CompiledRule } from '../rule';
import type { AlertingRule } from './alerts';
import { remarksOn } from './remarks';
import { duration } from './syntax';
import type { Timing } from './timings';
import { testInterval, type Coverage, type TestGroup } from './unit-test';
import { yamlFile } from './yaml-file';

export interface ExportedFile {
  /** The file's name, without the extension `.yml`. */
  name: string;
  text: string;
}

export interface TestsFile extends ExportedFile {
  step: string;
}

/** A rule as exported for the series of one step. */
export interface Part {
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

const RULES_FILE = 'waver-rules';
const TESTS_FILE = 'waver-tests';

export function rulesFileOf(parts: readonly Part[], heading: string[]): ExportedFile {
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

export function testsFilesOf(parts: readonly Part[]): TestsFile[] {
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
