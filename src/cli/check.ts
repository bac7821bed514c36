import type { ReadSeries } from '../core/formats/types';
import {
  DEFAULT_CHECK,
  fieldsLacked,
  listAlerts,
  summariseCheck,
  type CheckSettings,
  type CheckSummary,
  type Status,
} from '../core/check/threshold-check';
import { formatCount, formatList, plural } from '../core/text';
import { checkRules } from './rules/check-rules';
import { numberFlag, parseFlags, textFlag, wordFlag, type Flags, type FlagTypes } from './flags';
import { INPUT_FLAGS, readInput } from './input';
import { EXIT, Failure, harmless, print, warn, type Terminal } from './terminal';

const THRESHOLD_FLAGS: FlagTypes = {
  'ci-threshold': { type: 'string' },
  'ema-threshold': { type: 'string' },
  'al-threshold': { type: 'string' },
  'no-ghost-alert': { type: 'boolean' },
  'no-fault-alert': { type: 'boolean' },
};

const CHECK_FLAGS: FlagTypes = {
  ...INPUT_FLAGS,
  ...THRESHOLD_FLAGS,
  rules: { type: 'string' },
  state: { type: 'string' },
  webhook: { type: 'string' },
  format: { type: 'string' },
};

type Checked = ReadSeries & { summary: CheckSummary };

function settingsOf(flags: Flags): CheckSettings {
  return {
    ci_threshold: numberFlag(flags, 'ci-threshold', { highest: 1 }) ?? DEFAULT_CHECK.ci_threshold,
    ema_threshold:
      numberFlag(flags, 'ema-threshold', { highest: 1 }) ?? DEFAULT_CHECK.ema_threshold,
    al_threshold:
      numberFlag(flags, 'al-threshold', { highest: 4, whole: true }) ?? DEFAULT_CHECK.al_threshold,
    ghost_alert: !flags['no-ghost-alert'],
    fault_alert: !flags['no-fault-alert'],
  };
}

function* asJson(status: Status, series: Checked[], settings: CheckSettings): Generator<string> {
  yield `{"schemaVersion":1,"status":"${status}","series":[`;
  for (const [index, { name, episodes, summary }] of series.entries()) {
    // The summary is left open, so that its alerts need never be in memory together.
    const opened = JSON.stringify(summary).slice(0, -1);
    yield `${index ? ',' : ''}{"name":${JSON.stringify(name)},"check":${opened},"alerts":[`;
    let separator = '';
    for (const alert of listAlerts(episodes, settings)) {
      yield separator + JSON.stringify(alert);
      separator = ',';
    }
    yield ']}}';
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

function* asTable(status: Status, series: Checked[], settings: CheckSettings): Generator<string> {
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

export async function checkCommand(args: string[], terminal: Terminal): Promise<number> {
  const { flags, positionals } = parseFlags(args, CHECK_FLAGS);
  const rules = textFlag(flags, 'rules');
  if ('webhook' in flags && !('state' in flags))
    throw new Failure('--webhook needs --state FILE, which remembers what has been sent.');
  if ('state' in flags && rules === undefined) throw new Failure('--state needs --rules RULES.');
  if (rules !== undefined) {
    const stray = Object.keys(THRESHOLD_FLAGS).find((name) => name in flags);
    if (stray) throw new Failure(`--${stray} does not go with --rules. Say it in a rule instead.`);
    return checkRules(rules, { flags, positionals }, terminal);
  }
  const settings = settingsOf(flags);
  const write = wordFlag(flags, 'format', ['table', 'json']) === 'json' ? asJson : asTable;
  const series = (await readInput(positionals, flags, terminal)).map((each) => ({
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
  await print(terminal, write(status, series, settings));
  return status === 'ok' ? EXIT.fine : EXIT.alert;
}
