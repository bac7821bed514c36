import {
  DEFAULT_CHECK,
  fieldsLacked,
  listAlerts,
  summariseCheck,
  type CheckSettings,
  type CheckSummary,
  type Status,
} from '../core/check/threshold-check';
import { writeCheckReport } from '../core/check/threshold-report';
import type { ReadSeries } from '../core/formats/types';
import { formatCount, formatList, plural } from '../core/text';
import { harmless } from '../core/harmless';
import { EXIT, printTexts, warn, type Terminal } from './terminal';

export interface ThresholdFlags {
  ciThreshold?: number;
  emaThreshold?: number;
  alThreshold?: number;
  ghostAlert: boolean;
  faultAlert: boolean;
  format?: 'table' | 'json';
}

type CheckedSeries = ReadSeries & { summary: CheckSummary };

function settingsOf(flags: ThresholdFlags): CheckSettings {
  return {
    ci_threshold: flags.ciThreshold ?? DEFAULT_CHECK.ci_threshold,
    ema_threshold: flags.emaThreshold ?? DEFAULT_CHECK.ema_threshold,
    al_threshold: flags.alThreshold ?? DEFAULT_CHECK.al_threshold,
    ghost_alert: flags.ghostAlert,
    fault_alert: flags.faultAlert,
  };
}

function* asJson(
  status: Status,
  series: CheckedSeries[],
  settings: CheckSettings,
): Generator<string> {
  yield `{"schemaVersion":1,"status":"${status}","series":[`;
  for (const [index, { name, episodes }] of series.entries()) {
    yield `${index ? ',' : ''}{"name":${JSON.stringify(name)},"check":`;
    yield* writeCheckReport(episodes, settings);
    yield '}';
  }
  yield ']}\n';
}

function tableRow(
  episode: string,
  severity: string,
  type: string,
  value: string,
  threshold: string,
): string {
  return `${episode.padStart(10)}  ${severity.padEnd(8)}  ${type.padEnd(18)}  ${value.padEnd(10)}  ${threshold}\n`;
}

function* asTable(
  status: Status,
  series: CheckedSeries[],
  settings: CheckSettings,
): Generator<string> {
  for (const { name, episodes, summary } of series) {
    const alerts = `${plural(summary.total_alerts, 'alert')} (${formatCount(summary.critical)} critical)`;
    yield `${harmless(name)}: ${summary.status}, ${alerts} in ${plural(episodes.length, 'episode')}\n`;
    if (summary.total_alerts > 0)
      yield tableRow('Episode', 'Severity', 'Alert', 'Value', 'Threshold');
    for (const { episode, severity, type, value, threshold } of listAlerts(episodes, settings)) {
      yield tableRow(String(episode), severity, type, value, threshold);
    }
    yield '\n';
  }
  yield `Status: ${status}\n`;
}

/** Runs `waver check` without --rules: prints the report, and returns the exit code. */
export async function checkThresholds(
  input: ReadSeries[],
  flags: ThresholdFlags,
  terminal: Terminal,
): Promise<number> {
  const settings = settingsOf(flags);
  const write = flags.format === 'json' ? asJson : asTable;
  const series = input.map((each) => ({
    ...each,
    summary: summariseCheck(each.episodes, settings),
  }));
  for (const { name, episodes } of series) {
    const lacked = fieldsLacked(episodes, settings).map(
      ({ field, count }) => `${field} in ${plural(count, 'episode')}`,
    );
    if (lacked.length > 0) {
      warn(
        terminal,
        `"${name}" lacks ${formatList(lacked)}. The check counts what is missing as zero.`,
      );
    }
  }
  const reached = (status: Status) => series.some(({ summary }) => summary.status === status);
  const status = reached('critical') ? 'critical' : reached('warn') ? 'warn' : 'ok';
  await printTexts(terminal, write(status, series, settings));
  return status === 'ok' ? EXIT.fine : EXIT.alert;
}
