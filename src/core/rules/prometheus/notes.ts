/** What an export tells its user about running the rules in Prometheus. */
import { DAY_MS } from '../../time';
import { obstacleAt } from '../engine/explain-parts';
import { derivedNamed } from '../language/derived';
import { fieldOf } from '../language/names';
import { treesOf, type CompiledRule } from '../rule';
import { escalates, LOOKBACK_MS } from './alerts';
import { reachOf } from './excerpt';
import type { Part } from './files';
import { prometheusName } from './selectors';
import { countsTime, listSeries, type Timing } from './timings';
import { testInterval } from './unit-test';

export const GAP_WARNING =
  'Prometheus treats gaps differently: a missing value or a division by zero resolves an alert and restarts its wait, where Waver holds its state.';
const DEFAULT_RETENTION_DAYS = 15;

export function meaningOf(column: string): string {
  const field = fieldOf(column);
  if (!field) return `the metric ${column}`;
  const { label, term = label, kind, highest } = field;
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
  return term + ranges[kind] + standIn;
}

export function notesOn(parts: readonly Part[]): string[] {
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

export function caveatsOn(rule: CompiledRule, step: number | undefined): string[] {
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
export function zeroDivisors(rule: CompiledRule, { sources }: Timing): string[] {
  for (const { name, frame } of sources) {
    const obstacle = obstacleAt(rule, frame, frame.episodes.length - 1);
    if (obstacle?.kind === 'zero')
      return [
        `It cannot judge the last episode of ${listSeries([name])}, which Prometheus would not report: ${obstacle.sentence}`,
      ];
  }
  return [];
}
