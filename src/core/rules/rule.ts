import type { Field } from '../episodes/fields';
import { formatList, inOneForm } from '../text';
import { checkExpression } from './language/checking/check';
import { derivedNamed } from './language/derived';
import { columnOf, fieldOf, usesOf } from './language/names';
import { parse } from './language/parsing/parse';
import { errorAt, warningAt } from './language/parsing/scanner';
import { parseSpan } from './language/span';
import type { Problem, RuleSpan, Scope, Tree } from './language/tree';
import { nearest } from './language/nearest';
import type { Severity } from '../check/threshold-check';

/** A number of episodes, or a time such as "90s", "5m", "2h" or "1d". */
export type WrittenSpan = number | string;

/** A rule as it is written in a rules file. */
export interface Rule {
  name: string;
  when: string;
  for?: WrittenSpan;
  keepFiringFor?: WrittenSpan;
  clearWhen?: string;
  severity?: Severity;
  criticalWhen?: string;
  cooldown?: WrittenSpan;
  /** The names of the series that the rule covers. Without them it covers all. */
  series?: string[];
  message?: string;
  channels?: string[];
  enabled?: boolean;
  /** This and `validUntil` are ISO times, which are compared with the episodes' own times. */
  snoozedUntil?: string;
  validUntil?: string;
  triggerLimit?: number;
}

/** A rule with its expressions parsed, and its times in milliseconds since 1970. */
export interface CompiledRule {
  source: Rule;
  when: Tree;
  clearWhen?: Tree;
  criticalWhen?: Tree;
  severity: Severity;
  for?: RuleSpan;
  keepFiringFor?: RuleSpan;
  /** The cooldown is 60 minutes unless the rule gives one. */
  cooldown: RuleSpan;
  snoozedUntil?: number;
  validUntil?: number;
  triggerLimit?: number;
  /** The names of the series that the rule covers. Without them it covers all. */
  covered?: ReadonlySet<string>;
}

/** A problem in a field that is not an expression spans the field's whole text. */
export type RuleProblem = Problem & { field: keyof Rule };

export const EXPRESSION_FIELDS = ['when', 'clearWhen', 'criticalWhen'] as const;
const SPAN_FIELDS = ['for', 'keepFiringFor', 'cooldown'] as const;
const TIME_FIELDS = ['snoozedUntil', 'validUntil'] as const;

const DEFAULT_COOLDOWN: RuleSpan = { ms: 3_600_000 };
/**
 * Guessing at a misspelt series compares it with every known one, so a long list gets only so many.
 */
const MOST_GUESSES = 10;
const SPAN_ADVICE = 'Give a whole number of episodes, or a time such as 90s, 5m, 2h or 1d.';
const TIME_ADVICE = 'Give a date or a time such as 2030-01-31 or 2030-01-31T09:00:00Z.';

const ISO_TIME = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)(Z|[+-]\d\d:\d\d)?)?$/;

/** A time without a zone is read as UTC, so that a file means the same on every machine. */
export function parseTime(written: string): number | undefined {
  const [, day, clock = '00:00', zone = 'Z'] = ISO_TIME.exec(written) ?? [];
  const time = Date.parse(`${day}T${clock}${zone}`);
  // Date.parse would take 30 February for a day in March.
  return day && !Number.isNaN(time) && new Date(day).toISOString().startsWith(day)
    ? time
    : undefined;
}

export function treesOf(rule: CompiledRule): Tree[] {
  return EXPRESSION_FIELDS.flatMap((field) => rule[field] ?? []);
}

/** The series that the rule's expressions read by name, as `b` in `ci > ci(b)`. */
export function seriesNamedBy(rule: CompiledRule): string[] {
  return [...new Set(treesOf(rule).flatMap((tree) => usesOf(tree).series))];
}

/** Throws if an expression, a span or a time cannot be read; `checkRule` says more. */
export function compileRule(rule: Rule): CompiledRule {
  const fail = (field: keyof Rule, message: string): never => {
    throw new Error(`Rule "${rule.name}", ${field}: ${message}`);
  };
  const treeOf = (field: keyof Rule, text: string): Tree => {
    const parsed = parse(text);
    return parsed.ok ? parsed.tree : fail(field, parsed.problem.message);
  };
  const compiled: CompiledRule = {
    source: rule,
    when: treeOf('when', rule.when),
    severity: rule.severity ?? 'warn',
    cooldown: DEFAULT_COOLDOWN,
  };
  for (const field of ['clearWhen', 'criticalWhen'] as const) {
    if (rule[field] !== undefined) compiled[field] = treeOf(field, rule[field]);
  }
  for (const field of SPAN_FIELDS) {
    const written = rule[field];
    if (written !== undefined) compiled[field] = parseSpan(written) ?? fail(field, SPAN_ADVICE);
  }
  for (const field of TIME_FIELDS) {
    const written = rule[field];
    if (written !== undefined) compiled[field] = parseTime(written) ?? fail(field, TIME_ADVICE);
  }
  if (rule.triggerLimit !== undefined) compiled.triggerLimit = rule.triggerLimit;
  if (rule.series) compiled.covered = new Set(rule.series.map(inOneForm));
  return compiled;
}

/** Lists a rule's errors and warnings. A rule with an error cannot be saved. */
export function checkRule(rule: Rule, scope: Scope = {}): RuleProblem[] {
  const problems: RuleProblem[] = [];
  const report = (field: keyof Rule, message: string, at = errorAt): void => {
    problems.push({ ...at({ from: 0, to: String(rule[field]).length }, message), field });
  };
  if (!rule.name.trim()) report('name', 'Give the rule a name.');
  for (const field of EXPRESSION_FIELDS) {
    const text = rule[field];
    if (text === undefined) continue;
    problems.push(...checkExpression(text, scope).problems.map((each) => ({ ...each, field })));
  }
  for (const field of SPAN_FIELDS) {
    if (rule[field] !== undefined && !parseSpan(rule[field])) report(field, SPAN_ADVICE);
  }
  for (const field of TIME_FIELDS) {
    const written = rule[field];
    if (written !== undefined && parseTime(written) === undefined) report(field, TIME_ADVICE);
  }
  const { triggerLimit = 1 } = rule;
  if (!Number.isInteger(triggerLimit) || triggerLimit < 1) {
    report('triggerLimit', 'Give a whole number of firings, 1 or more.');
  }
  if (rule.series?.length === 0) {
    report('series', 'The list of series is empty, so the rule covers none.', warningAt);
  }
  // An unknown series only warns, because a monitor may have yet to make it.
  const known = new Set(rule.series && (scope.series ?? rule.series).map(inOneForm));
  const unknown = (rule.series ?? []).filter((name) => !known.has(inOneForm(name)));
  for (const [index, name] of unknown.entries()) {
    const meant = index < MOST_GUESSES ? nearest(name, known) : undefined;
    const advice = meant === undefined ? '' : ` Did you mean "${meant}"?`;
    report('series', `No series is called "${name}".${advice}`, warningAt);
  }
  return problems;
}

/** Names a field for a screen. The command and the exports keep to the name that rules use. */
export function plainFieldName({ label }: Field): string {
  return `“${label}”`;
}

/** Returns a sentence for each thing that the rule needs and the series does not have. */
export function lacksIn(
  rule: CompiledRule,
  series: { columns: string[]; timed: boolean },
  nameOf: (field: Field) => string = ({ short }) => short,
): string[] {
  const uses = treesOf(rule).map(usesOf);
  const missing = uses
    .flatMap((each) => each.names)
    .filter((name) => columnOf(name, series.columns) === undefined)
    .map((name) => derivedNamed(name)?.sources[0] ?? name)
    .map((name) => {
      const field = fieldOf(name);
      return `This series has no ${field ? nameOf(field) : name}, which the rule reads.`;
    });
  const waitsOnTime = (field: (typeof SPAN_FIELDS)[number]): boolean => {
    const span = rule.source[field] === undefined ? undefined : rule[field];
    return span !== undefined && 'ms' in span && span.ms > 0;
  };
  const needingTimes = [
    ...(uses.some((each) => each.needsTimes) ? ['a window of time'] : []),
    ...SPAN_FIELDS.filter(waitsOnTime).map((field) => `"${field}"`),
    ...TIME_FIELDS.filter((field) => rule[field] !== undefined).map((field) => `"${field}"`),
  ];
  if (!series.timed && needingTimes.length > 0) {
    missing.push(`This series has no times, which the rule needs for ${formatList(needingTimes)}.`);
  }
  return [...new Set(missing)];
}

export function covers(rule: Rule | CompiledRule, seriesName: string): boolean {
  const name = inOneForm(seriesName);
  if ('source' in rule) return rule.covered?.has(name) ?? true;
  return rule.series?.some((each) => inOneForm(each) === name) ?? true;
}

/**
 * Whether the rule holds back the notices of an episode at `time`. A snooze goes by the episodes'
 * own clock, so an episode whose time is unknown is never snoozed.
 */
export function isSnoozed({ snoozedUntil }: CompiledRule, time: number | undefined): boolean {
  return time !== undefined && snoozedUntil !== undefined && time < snoozedUntil;
}

/**
 * Whether the rule would hold back the notices of a series' next episode. That episode comes no
 * earlier than `now`, so a series that has stopped does not stay snoozed for ever.
 */
export function isSnoozedNow(
  rule: CompiledRule,
  series: { times?: { last: number } },
  now: number,
): boolean {
  return isSnoozed(rule, Math.max(series.times?.last ?? now, now));
}

/** Whether the rule's `validUntil` has passed on a series whose last episode is at `lastTime`. */
export function hasExpired(
  { validUntil }: CompiledRule,
  lastTime: number | null | undefined,
): boolean {
  return (lastTime ?? -Infinity) >= (validUntil ?? Infinity);
}

/** Whether a rule has fired as often as its trigger limit allows, and its last firing is over. */
export function hasReachedLimit(
  { triggerLimit }: CompiledRule,
  { firings, firingFrom }: { firings: number; firingFrom: number },
): boolean {
  return firingFrom === 0 && firings >= (triggerLimit ?? Infinity);
}
