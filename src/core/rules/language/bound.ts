import { isPercent, limitOf, MIRRORED, shareOfCap, type Limit } from './constants';
import { printNumber, tidy } from './decimal';
import { parse } from './parse';
import type { Bound, ComparisonOperator, Place } from './tree';

function read(text: string): { bound: Bound; limit: Limit } | undefined {
  const parsed = parse(text);
  const limit = parsed.ok ? limitOf(parsed.tree) : undefined;
  if (!limit || limit.operator === '=' || limit.operator === '!=') return undefined;
  const bound: Bound = {
    subject: limit.subject,
    direction: limit.operator.startsWith('>') ? 'above' : 'below',
    inclusive: limit.operator.endsWith('='),
    threshold: tidy(limit.value),
  };
  return { bound, limit };
}

/** Undefined unless the whole condition is one thing above or below a constant. */
export function boundOf(text: string): Bound | undefined {
  return read(text)?.bound;
}

function splice(text: string, { from, to }: Place, insert: string): string {
  return text.slice(0, from) + insert + text.slice(to);
}

/** Moves the bound and leaves the rest as it was typed. Text without a bound is not changed. */
export function withBound(
  text: string,
  { threshold, direction }: { threshold: number; direction?: Bound['direction'] },
): string {
  const found = read(text);
  if (!found || !Number.isFinite(threshold)) return text;
  const { subject, constant } = found.limit;
  let edited = text;
  if (direction && direction !== found.bound.direction) {
    const between = {
      from: Math.min(subject.to, constant.to),
      to: Math.max(subject.from, constant.from),
    };
    const turned = text
      .slice(between.from, between.to)
      .replace(/[<>]/, (sign) => MIRRORED[sign as ComparisonOperator]);
    edited = splice(text, between, turned);
  }
  if (threshold === found.bound.threshold) return edited;
  const capped = shareOfCap(constant);
  return capped
    ? splice(edited, capped.share, printNumber(tidy(threshold / capped.cap), true))
    : splice(edited, constant, printNumber(tidy(threshold), isPercent(constant)));
}
