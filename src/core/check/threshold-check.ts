import { stepAtMost } from '../episodes/bands';
import { valueAt, viewOf, type Episodes } from '../episodes/columns';
import { FIELDS, FULL_SCALE, type FieldName } from '../episodes/fields';
import { countAbove } from '../episodes/statistics';
import { formatPercent } from '../text';

export interface CheckSettings {
  ci_threshold: number;
  ema_threshold: number;
  al_threshold: number;
  ghost_alert: boolean;
  fault_alert: boolean;
}

export const DEFAULT_CHECK: CheckSettings = {
  ci_threshold: 0.45,
  ema_threshold: 0.45,
  al_threshold: 3,
  ghost_alert: true,
  fault_alert: true,
};

export type Severity = 'warn' | 'critical';
export type Status = 'ok' | Severity;
export type AlertType =
  'ci_exceeded' | 'ema_exceeded' | 'authority_elevated' | 'ghost_detected' | 'fault';

export interface Alert {
  episode: number;
  type: AlertType;
  value: string;
  threshold: string;
  severity: Severity;
}

/** The summary has every field of CI-1T's report but its list of alerts. */
export interface CheckSummary {
  status: Status;
  total_alerts: number;
  critical: number;
  warnings: number;
  episodes_checked: number;
  thresholds: { ci: string; ema: string; al: string; ghost: boolean; fault: boolean };
}

/** Each kind of alert comes down to one field above a whole number. */
interface Test {
  type: AlertType;
  field: FieldName;
  above: number;
  criticalAbove: number;
  threshold: string;
  describe: (episodes: Episodes, index: number) => string;
}

const CRITICAL_SCORE = stepAtMost(0.7);

// As in CI-1T's check, and nowhere else in Waver, a missing value counts as zero.
function valueOrZero(episodes: Episodes, field: FieldName, index: number): number {
  return valueAt(episodes, field, index) ?? 0;
}

function testsFor(settings: CheckSettings): Test[] {
  const score = (type: AlertType, field: FieldName, threshold: number): Test => ({
    type,
    field,
    above: stepAtMost(threshold),
    criticalAbove: CRITICAL_SCORE,
    threshold: formatPercent(threshold),
    describe: (episodes, index) => formatPercent(valueOrZero(episodes, field, index) / FULL_SCALE),
  });
  const flag = (type: AlertType, field: FieldName, word: string, detail: FieldName): Test => ({
    type,
    field,
    above: 0,
    criticalAbove: 0,
    threshold: 'any',
    describe: (episodes, index) => `${word} ${valueOrZero(episodes, detail, index)}`,
  });
  const tests: Test[] = [
    score('ci_exceeded', 'ci_out', settings.ci_threshold),
    score('ema_exceeded', 'ci_ema_out', settings.ema_threshold),
    {
      type: 'authority_elevated',
      field: 'al_out',
      above: Math.ceil(settings.al_threshold) - 1,
      criticalAbove: 3,
      threshold: `AL${settings.al_threshold}`,
      describe: (episodes, index) => `AL${valueOrZero(episodes, 'al_out', index)}`,
    },
  ];
  if (settings.ghost_alert) {
    tests.push(flag('ghost_detected', 'ghost_confirmed', 'streak', 'ghost_suspect_streak'));
  }
  if (settings.fault_alert) tests.push(flag('fault', 'fault', 'code', 'fault_code'));
  return tests;
}

/** Reads each column once for both counts, since reading is most of the cost. */
function countAlerts(episodes: Episodes, tests: Test[]): { total: number; critical: number } {
  const counts = { total: 0, critical: 0 };
  for (const { field, above, criticalAbove } of tests) {
    const column = episodes.columns.get(field) ?? new Float32Array();
    const bound = Math.max(above, criticalAbove);
    let [total, critical] = [0, 0];
    for (let index = 0, { length } = column; index < length; index++) {
      const value = column[index]!;
      total += Number(value > above);
      critical += Number(value > bound);
    }
    // A missing value is above a negative bound only, as a zero would be.
    counts.total += above < 0 ? episodes.length : total;
    counts.critical += critical;
  }
  return counts;
}

export function summariseCheck(episodes: Episodes, settings: CheckSettings): CheckSummary {
  const { total, critical } = countAlerts(episodes, testsFor(settings));
  return {
    status: critical > 0 ? 'critical' : total > 0 ? 'warn' : 'ok',
    total_alerts: total,
    critical,
    warnings: total - critical,
    episodes_checked: episodes.length,
    thresholds: {
      ci: formatPercent(settings.ci_threshold, 0),
      ema: formatPercent(settings.ema_threshold, 0),
      al: `AL${settings.al_threshold}`,
      ghost: settings.ghost_alert,
      fault: settings.fault_alert,
    },
  };
}

const BLOCK = 4096;

/**
 * Lists the alerts in the report's order. The first `skip` are only counted, so paging is cheap.
 */
export function* listAlerts(
  episodes: Episodes,
  settings: CheckSettings,
  skip: number = 0,
): Generator<Alert> {
  const tests = testsFor(settings);
  for (let start = 0; start < episodes.length; start += BLOCK) {
    const block = viewOf(episodes, { start, end: start + BLOCK });
    const count = countAlerts(block, tests).total;
    if (count <= skip) {
      skip -= count;
      continue;
    }
    for (let index = 0; index < block.length; index++) {
      for (const { type, field, above, criticalAbove, threshold, describe } of tests) {
        const value = valueOrZero(block, field, index);
        if (value <= above) continue;
        if (skip > 0) skip--;
        else {
          const severity = value > criticalAbove ? 'critical' : 'warn';
          const episode = start + index + 1;
          yield { episode, type, value: describe(block, index), threshold, severity };
        }
      }
    }
  }
}

/**
 * Makes a function that finds the worst alert among some episodes, given each field's highest value
 * in them. Charts use it to mark a bin.
 */
export function statusOf(settings: CheckSettings): (topOf: (field: FieldName) => number) => Status {
  const tests = testsFor(settings);
  return (topOf) => {
    let status: Status = 'ok';
    for (const { field, above, criticalAbove } of tests) {
      const top = topOf(field);
      if (top > above && top > criticalAbove) return 'critical';
      if (top > above) status = 'warn';
    }
    return status;
  };
}

/**
 * Whether no episode has any field that the check reads, so that "ok" would mean nothing. Waver
 * itself marks an episode that it could not score as no fault, so a `computed` field does not count
 * unless it is a score or raises an alert.
 */
export function hasNothingToCheck(
  episodes: Episodes,
  settings: CheckSettings,
  computed: readonly FieldName[],
): boolean {
  return testsFor(settings).every(({ field }) => {
    const column = episodes.columns.get(field);
    const isOwnFlag = FIELDS[field].kind === 'flag' && computed.includes(field);
    return !column || countAbove(column, isOwnFlag ? 0 : -1) === 0;
  });
}

/**
 * Counts the episodes that lack each field which the check reads. Complete fields are left out. So
 * are ghosts where Waver scored the episodes itself, since it looks for those only against a target.
 */
export function fieldsLacked(
  episodes: Episodes,
  settings: CheckSettings,
  computed: readonly FieldName[] = [],
): { field: FieldName; count: number }[] {
  const isScoredHere = computed.includes('fault');
  return testsFor(settings)
    .filter(({ field }) => !(isScoredHere && field === 'ghost_confirmed'))
    .map(({ field }) => {
      const column = episodes.columns.get(field);
      return { field, count: episodes.length - (column ? countAbove(column, -1) : 0) };
    })
    .filter(({ count }) => count > 0);
}
