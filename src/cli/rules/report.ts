import { NOTICE_REASONS, type Advanced, type Frame } from '../../core/rules/engine/replay';
import type { Severity, Status } from '../../core/check/threshold-check';
import type { CompiledRule } from '../../core/rules/rule';
import { formatCount, plural } from '../../core/text';
import { harmless } from '../../core/harmless';
import { quotePrompt, type PromptAt } from '../prompts';
import { printTexts, type Terminal } from '../terminal';
import type { ChangeNews } from './changes';
import { readsChanges } from './input';
import { shortHistory } from './warnings';

interface ReportedFiring {
  rule: string;
  severity: Severity;
  pendingFrom: number;
  firingFrom: number;
  resolvedAt: number | null;
  /** The prompt of the episode at which it fired, if the series has recorded answers. */
  prompt?: string;
  /** What had changed when a rule on `answers_changed` fired, if it did so in this run. */
  change?: string;
}

interface ReportedNotice {
  rule: string;
  episode: number;
  reason: (typeof NOTICE_REASONS)[number];
  change?: string;
}

export interface SeriesReport extends Pick<ChangeNews, 'change' | 'accepted'> {
  name: string;
  length: number;
  /** How many episodes earlier runs took in. */
  earlier?: number;
  firings: ReportedFiring[];
  notices: ReportedNotice[];
  /** Whether rules cover the series, and none has been able to judge any episode. */
  unchecked?: boolean;
  /** The rules that need more history to judge the last episode, wholly or in part. */
  waiting?: { rule: string; reason: string }[];
  /** What --max-age found. Both values are null if the last episode has no time. */
  age?: { lastTime: string | null; stale: boolean | null };
  /** The same in words, unless the series is fresh. */
  ageInWords?: string;
}

/** Lists firings and notices by episode, and then by rule. Snoozed notices are left out. */
export function reportOn(
  name: string,
  frame: Frame,
  length: number,
  replays: (Advanced & { rule: CompiledRule })[],
  news: ChangeNews,
  promptAt: PromptAt,
): SeriesReport {
  const { change, accepted } = news;
  const report: SeriesReport = { name, length, firings: [], notices: [], change, accepted };
  report.unchecked = replays.length > 0 && replays.every(({ state }) => !state.everKnown);
  for (const { rule: compiled, replay, state } of replays) {
    const rule = compiled.source.name;
    const reason = shortHistory(compiled, frame, state);
    if (reason) (report.waiting ??= []).push({ rule, reason });
    const changeAt = readsChanges(compiled) ? news.changeAt : undefined;
    const { firings, notices } = replay;
    for (let at = 0; at < firings.length; at++) {
      report.firings.push({
        rule,
        severity: firings.criticalFrom[at] ? 'critical' : 'warn',
        pendingFrom: firings.pendingFrom[at]!,
        firingFrom: firings.firingFrom[at]!,
        resolvedAt: firings.resolvedAt[at] || null,
        prompt: promptAt(firings.firingFrom[at]!),
        change: changeAt?.(firings.firingFrom[at]!),
      });
    }
    for (let at = 0; at < notices.length; at++) {
      if (notices.snoozed[at]) continue;
      const reason = NOTICE_REASONS[notices.reason[at]!]!;
      const episode = notices.episode[at]!;
      report.notices.push({ rule, episode, reason, change: changeAt?.(episode) });
    }
  }
  report.firings.sort((a, b) => a.firingFrom - b.firingFrom);
  report.notices.sort((a, b) => a.episode - b.episode);
  return report;
}

export function stillOpen({ firings }: SeriesReport): ReportedFiring[] {
  return firings.filter(({ resolvedAt }) => resolvedAt === null);
}

/** Returns the severity of the worst firing that is open at the last episode, or else "ok". */
export function worstOpenStatus(reports: SeriesReport[]): Status {
  const open = reports.flatMap(stillOpen);
  if (open.length === 0) return 'ok';
  return open.some(({ severity }) => severity === 'critical') ? 'critical' : 'warn';
}

function* jsonItems(items: object[]): Generator<string> {
  for (const [index, item] of items.entries()) yield (index ? ',' : '') + JSON.stringify(item);
}

function* reportAsJson(reports: SeriesReport[]): Generator<string> {
  yield `{"schemaVersion":1,"status":"${worstOpenStatus(reports)}","series":[`;
  for (const [index, report] of reports.entries()) {
    const { name, firings, notices, change, accepted, age, unchecked, waiting } = report;
    yield `${index ? ',' : ''}{"name":${JSON.stringify(name)},"firings":[`;
    yield* jsonItems(firings);
    yield '],"notices":[';
    yield* jsonItems(notices);
    yield ']';
    for (const [key, value] of Object.entries({ change, accepted, age, unchecked, waiting }))
      if (value) yield `,"${key}":${JSON.stringify(value)}`;
    yield '}';
  }
  yield ']}\n';
}

function tableRow(episodes: (number | string)[], severity: string, rule: string): string {
  const numbers = episodes.map((episode) => String(episode).padStart(10)).join('');
  return `${numbers}  ${severity.padEnd(8)}  ${harmless(rule)}\n`;
}

function* reportAsTable(reports: SeriesReport[]): Generator<string> {
  for (const report of reports) {
    const { name, length, earlier, firings, notices, unchecked, waiting } = report;
    const episodes = earlier
      ? `${plural(length, 'new episode')} after ${formatCount(earlier)}`
      : plural(length, 'episode');
    const counts = `${plural(firings.length, 'firing')} (${formatCount(stillOpen(report).length)} open) and ${plural(notices.length, 'notice')}`;
    const status = worstOpenStatus([report]);
    // Scripts parse the table, so it changes only for rules that a released Waver could not run.
    const state = status === 'ok' && unchecked && waiting ? 'not checked' : status;
    yield `${harmless(name)}: ${state}, ${counts} in ${episodes}\n`;
    const width = firings.reduce((most, { rule }) => Math.max(most, rule.length), 'Rule'.length);
    const beside = (rule: string, prompt?: string): string =>
      prompt ? `${rule.padEnd(width)}  ${prompt}` : rule;
    const heading = beside('Rule', firings.some(({ prompt }) => prompt) ? 'Prompt' : undefined);
    if (firings.length > 0) yield tableRow(['Pending', 'Firing', 'Resolved'], 'Severity', heading);
    for (const { pendingFrom, firingFrom, resolvedAt, severity, rule, prompt, change } of firings) {
      const named = beside(rule, prompt && quotePrompt(prompt));
      yield tableRow([pendingFrom, firingFrom, resolvedAt ?? 'open'], severity, named);
      if (change && resolvedAt) yield tableRow(['', '', ''], '', change);
    }
    for (const { rule, reason } of waiting ?? [])
      yield `${harmless(`"${rule}" waits for history: ${reason}`)}\n`;
    if (report.change) yield `Answers changed: ${harmless(report.change.sentence)}\n`;
    if (report.accepted)
      yield `Accepted as the new normal: ${harmless(report.accepted.sentence)}\n`;
    if (report.ageInWords) yield `${report.ageInWords}\n`;
    yield '\n';
  }
  yield `Status: ${worstOpenStatus(reports)}\n`;
}

export async function printReports(
  reports: SeriesReport[],
  format: 'table' | 'json' | undefined,
  terminal: Terminal,
): Promise<Status> {
  await printTexts(terminal, format === 'json' ? reportAsJson(reports) : reportAsTable(reports));
  return worstOpenStatus(reports);
}
