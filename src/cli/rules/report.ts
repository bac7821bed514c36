import { NOTICE_REASONS, type Replay } from '../../core/rules/engine/replay';
import type { Severity, Status } from '../../core/check/threshold-check';
import { formatCount, plural } from '../../core/text';
import { harmless } from '../../core/harmless';

interface ReportedFiring {
  rule: string;
  severity: Severity;
  pendingFrom: number;
  firingFrom: number;
  resolvedAt: number | null;
}

interface ReportedNotice {
  rule: string;
  episode: number;
  reason: (typeof NOTICE_REASONS)[number];
}

export interface SeriesReport {
  name: string;
  length: number;
  /** How many episodes earlier runs took in. */
  earlier?: number;
  firings: ReportedFiring[];
  notices: ReportedNotice[];
}

/** Lists firings and notices by episode, and then by rule. Snoozed notices are left out. */
export function reportOn(
  name: string,
  length: number,
  replays: { rule: string; replay: Replay }[],
): SeriesReport {
  const report: SeriesReport = { name, length, firings: [], notices: [] };
  for (const { rule, replay } of replays) {
    const { firings, notices } = replay;
    for (let at = 0; at < firings.length; at++) {
      report.firings.push({
        rule,
        severity: firings.criticalFrom[at] ? 'critical' : 'warn',
        pendingFrom: firings.pendingFrom[at]!,
        firingFrom: firings.firingFrom[at]!,
        resolvedAt: firings.resolvedAt[at] || null,
      });
    }
    for (let at = 0; at < notices.length; at++) {
      if (notices.snoozed[at]) continue;
      const reason = NOTICE_REASONS[notices.reason[at]!]!;
      report.notices.push({ rule, episode: notices.episode[at]!, reason });
    }
  }
  report.firings.sort((a, b) => a.firingFrom - b.firingFrom);
  report.notices.sort((a, b) => a.episode - b.episode);
  return report;
}

function stillOpen({ firings }: SeriesReport): ReportedFiring[] {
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

export function* reportAsJson(reports: SeriesReport[]): Generator<string> {
  yield `{"schemaVersion":1,"status":"${worstOpenStatus(reports)}","series":[`;
  for (const [index, { name, firings, notices }] of reports.entries()) {
    yield `${index ? ',' : ''}{"name":${JSON.stringify(name)},"firings":[`;
    yield* jsonItems(firings);
    yield '],"notices":[';
    yield* jsonItems(notices);
    yield ']}';
  }
  yield ']}\n';
}

function tableRow(episodes: (number | string)[], severity: string, rule: string): string {
  const numbers = episodes.map((episode) => String(episode).padStart(10)).join('');
  return `${numbers}  ${severity.padEnd(8)}  ${harmless(rule)}\n`;
}

export function* reportAsTable(reports: SeriesReport[]): Generator<string> {
  for (const report of reports) {
    const { name, length, earlier, firings, notices } = report;
    const episodes = earlier
      ? `${plural(length, 'new episode')} after ${formatCount(earlier)}`
      : plural(length, 'episode');
    const counts = `${plural(firings.length, 'firing')} (${formatCount(stillOpen(report).length)} open) and ${plural(notices.length, 'notice')}`;
    yield `${harmless(name)}: ${worstOpenStatus([report])}, ${counts} in ${episodes}\n`;
    if (firings.length > 0) yield tableRow(['Pending', 'Firing', 'Resolved'], 'Severity', 'Rule');
    for (const { pendingFrom, firingFrom, resolvedAt, severity, rule } of firings)
      yield tableRow([pendingFrom, firingFrom, resolvedAt ?? 'open'], severity, rule);
    yield '\n';
  }
  yield `Status: ${worstOpenStatus(reports)}\n`;
}
