import { isPercent, limitOf, MIRRORED, shareOfCap, type Limit } from './constants';
import { printNumber, tidy } from './decimal';
import { parse } from './parsing/parse';
import { quantityOf } from './quantity';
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

/** Returns undefined unless the whole condition is one thing above or below a constant. */
export function boundOf(text: string): Bound | undefined {
  return read(text)?.bound;
}

/** Whether the threshold reads best in percent: it bounds a share, or the user wrote it so. */
export function isBoundInPercent(text: string, columns: readonly string[] = []): boolean {
  const limit = read(text)?.limit;
  if (!limit) return false;
  const quantity = quantityOf(limit.subject, columns);
  return quantity === 'share' || (quantity === 'number' && isPercent(limit.constant));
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
  // A share that was typed as 0.45 stays a fraction. A bare 0 shows no such wish.
  const percent = isBoundInPercent(text) && (isPercent(constant) || found.bound.threshold === 0);
  return capped
    ? splice(edited, capped.share, printNumber(tidy(threshold / capped.cap), true))
    : splice(edited, constant, printNumber(tidy(threshold), percent));
}
