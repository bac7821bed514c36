import {
  DEFAULT_CHECK,
  fieldsLacked,
  hasNothingToCheck,
  listAlerts,
  summariseCheck,
  type CheckSettings,
  type CheckSummary,
  type Status,
} from '../core/check/threshold-check';
import { writeCheckReport } from '../core/check/threshold-report';
import { fromRows } from '../core/episodes/columns';
import { withTrendByPrompt } from '../core/episodes/from-scores';
import { isOwnFormat } from '../core/formats/format-names';
import { promptKeyOf } from '../core/formats/scoring/recorded-changes';
import type { Reading, ReadSeries } from '../core/formats/types';
import { formatCount, formatList, plural } from '../core/text';
import { harmless } from '../core/harmless';
import { promptsOf, quotePrompt } from './prompts';
import type { SeriesReport } from './rules/report';
import { printTexts, warn, type Terminal } from './terminal';
import { findUnjudged, type Unjudged } from './unjudged';

export interface ThresholdFlags {
  ciThreshold?: number;
  emaThreshold?: number;
  alThreshold?: number;
  emaWeight?: number;
  ghostAlert: boolean;
  faultAlert: boolean;
  format?: 'table' | 'json';
}

type CheckedSeries = ReadSeries & {
  summary: CheckSummary;
  aged?: SeriesReport;
  unjudged?: Unjudged;
};

function statusOf({ summary, aged }: CheckedSeries): Status {
  return summary.status === 'ok' && aged?.age?.stale ? 'warn' : summary.status;
}

/** A series of plain metrics may stand beside ones that can be checked, and must not read "ok". */
function isUnchecked(
  { episodes, computed, aged }: CheckedSeries,
  settings: CheckSettings,
): boolean {
  return !aged?.age && hasNothingToCheck(episodes, settings, computed);
}

/** An alert names a prompt, so it must not rest on the trend of other prompts. */
function asChecked(read: ReadSeries, emaWeight?: number): ReadSeries {
  const prompts = read.answers?.rows.map(promptKeyOf);
  return prompts
    ? { ...read, episodes: withTrendByPrompt(read.episodes, prompts, emaWeight) }
    : read;
}

export function settingsOf(flags: ThresholdFlags): CheckSettings {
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
  for (const [index, each] of series.entries()) {
    const { name, episodes, answers, aged, unjudged } = each;
    yield `${index ? ',' : ''}{"name":${JSON.stringify(name)},"check":`;
    yield* writeCheckReport(episodes, settings, answers && promptsOf(answers.rows));
    if (isUnchecked(each, settings)) yield ',"unchecked":true';
    if (unjudged?.change) yield `,"change":${JSON.stringify(unjudged.change)}`;
    if (unjudged?.correct) yield `,"correct":${JSON.stringify(unjudged.correct)}`;
    if (aged?.age) yield `,"age":${JSON.stringify(aged.age)}`;
    if (aged?.notices.length) yield `,"notices":${JSON.stringify(aged.notices)}`;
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
  prompt?: string,
): string {
  const end = prompt === undefined ? threshold : `${threshold.padEnd(10)}  ${prompt}`;
  return `${episode.padStart(10)}  ${severity.padEnd(8)}  ${type.padEnd(18)}  ${value.padEnd(10)}  ${end}\n`;
}

function* asTable(
  status: Status,
  series: CheckedSeries[],
  settings: CheckSettings,
): Generator<string> {
  for (const each of series) {
    const { name, episodes, answers, summary, aged, unjudged } = each;
    const promptAt = promptsOf(answers?.rows);
    const alerts = `${plural(summary.total_alerts, 'alert')} (${formatCount(summary.critical)} critical)`;
    const state = isUnchecked(each, settings) ? 'not checked' : statusOf(each);
    yield `${harmless(name)}: ${state}, ${alerts} in ${plural(episodes.length, 'episode')}\n`;
    if (summary.total_alerts > 0)
      yield tableRow('Episode', 'Severity', 'Alert', 'Value', 'Threshold', answers && 'Prompt');
    for (const { episode, severity, type, value, threshold } of listAlerts(episodes, settings)) {
      const prompt = promptAt(episode);
      yield tableRow(
        String(episode),
        severity,
        type,
        value,
        threshold,
        prompt && quotePrompt(prompt),
      );
    }
    for (const { text } of unjudged?.notes ?? []) yield `${harmless(text)}\n`;
    if (aged?.ageInWords) yield `${aged.ageInWords}\n`;
    yield '\n';
  }
  yield `Status: ${status}\n`;
}

/** Prints the report of `waver check` without --rules. `ages` are the findings of --max-age. */
export async function checkThresholds(
  { format, series: input }: Pick<Reading, 'format' | 'series'>,
  ages: SeriesReport[],
  flags: ThresholdFlags,
  terminal: Terminal,
): Promise<Status> {
  const settings = settingsOf(flags);
  const write = flags.format === 'json' ? asJson : asTable;
  const byName = new Map(ages.map((report) => [report.name, report]));
  const present = new Set(input.map(({ name }) => name));
  const vanished = ages
    .filter(({ name }) => !present.has(name))
    .map(({ name }) => ({ name, episodes: fromRows([]), computed: [] }));
  const checked = input.map((read) => asChecked(read, flags.emaWeight));
  const series: CheckedSeries[] = [...checked, ...vanished].map((each) => ({
    ...each,
    aged: byName.get(each.name),
    summary: summariseCheck(each.episodes, settings),
  }));
  // Scripts parse the report on Waver's own formats, so there the notes go to standard error alone.
  const isReported = !isOwnFormat(format);
  for (const each of series) {
    const { name, episodes, computed } = each;
    const unjudged = await findUnjudged(each);
    if (isReported) each.unjudged = unjudged;
    if (!isReported || flags.format === 'json') {
      for (const { text, isTrouble } of unjudged.notes)
        if (isTrouble) warn(terminal, `In "${name}": ${text}`);
    }
    const lacked = fieldsLacked(episodes, settings, computed).map(
      ({ field, count }) => `${field} in ${plural(count, 'episode')}`,
    );
    if (lacked.length > 0) {
      warn(
        terminal,
        `"${name}" lacks ${formatList(lacked)}. The check counts what is missing as zero.`,
      );
    }
  }
  const reached = (status: Status) => series.some((each) => statusOf(each) === status);
  const status = reached('critical') ? 'critical' : reached('warn') ? 'warn' : 'ok';
  await printTexts(terminal, write(status, series, settings));
  return status;
}
