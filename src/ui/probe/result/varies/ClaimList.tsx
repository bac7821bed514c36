import type { ReactNode } from 'react';
import type { ClaimTally } from '../../../../core/agreement/claims';
import { plural, shorten } from '../../../../core/text';
import { Badge } from '../../../kit/Badge';
import { Disclosure } from '../../../kit/Disclosure';

const UNFOLDED = 4;
const MOST_LISTED = 100;
const LONGEST_CLAIM = 400;

/** Puts each contested claim, the most often made first, beside those that contradict it. */
function disputesIn(claims: ClaimTally[]): ClaimTally[][] {
  const placed = new Set<ClaimTally>();
  return claims
    .filter(({ conflictsWith }) => conflictsWith.length > 0)
    .sort(
      (a, b) =>
        b.conflictsWith.length - a.conflictsWith.length || b.answers.length - a.answers.length,
    )
    .flatMap((claim) => {
      if (placed.has(claim)) return [];
      const sides = [claim, ...claim.conflictsWith.map((index) => claims[index]!)];
      for (const side of sides) placed.add(side);
      return [sides.sort((a, b) => b.answers.length - a.answers.length)];
    });
}

interface Props {
  claims: ClaimTally[];
  total: number;
  /** Whether the meaning model matched the claims. Otherwise only their wording did. */
  byMeaning: boolean;
}

export function ClaimList({ claims, total, byMeaning }: Props): ReactNode {
  const disputes = disputesIn(claims).slice(0, MOST_LISTED);
  const rest = claims
    .filter(({ conflictsWith }) => conflictsWith.length === 0)
    .sort((a, b) => b.answers.length - a.answers.length);
  const listOf = (listed: ClaimTally[], className: string): ReactNode => (
    <ul className={`plain-list ${className}`}>
      {listed.map(({ text, answers }, index) => (
        <li key={index}>
          <strong className="figure">
            {answers.length} of {total}
          </strong>{' '}
          <span dir="auto">{shorten(text, LONGEST_CLAIM)}</span>
        </li>
      ))}
    </ul>
  );
  const shown = disputes.length > 0 ? 0 : rest.length > UNFOLDED + 1 ? UNFOLDED : rest.length;
  const unlisted = rest.length - shown - MOST_LISTED;
  return (
    <>
      {disputes.length === 0 && (
        <p className="varies-finding">
          {byMeaning
            ? 'No claims were found to conflict.'
            : 'These are the answers’ claims, matched by their wording only.'}
        </p>
      )}
      {disputes.map((sides, index) => (
        <div key={index} className="dispute" role="group" aria-label={`Conflict ${index + 1}`}>
          <Badge tone="flip">Conflict</Badge>
          {listOf(sides, 'dispute-sides')}
        </div>
      ))}
      {shown > 0 && listOf(rest.slice(0, shown), 'claims')}
      {shown < rest.length && (
        <Disclosure
          summary={plural(rest.length - shown, disputes.length > 0 ? 'other claim' : 'more claim')}
        >
          {listOf(rest.slice(shown, shown + MOST_LISTED), 'claims')}
          {unlisted > 0 && (
            <p className="muted small">{plural(unlisted, 'more is', 'more are')} not listed.</p>
          )}
        </Disclosure>
      )}
    </>
  );
}
