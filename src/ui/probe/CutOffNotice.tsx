import type { ReactNode } from 'react';
import { LONGEST_ANSWER } from '../../core/probes/sample';
import { formatCount, plural } from '../../core/text';
import type { CutOffs } from '../../workspace/probes';
import { Notice } from '../kit/Notice';

interface Props {
  cutOffs: CutOffs | undefined;
  /** How to raise the token cap from this screen. */
  remedy: string;
}

/** Says how many answers the server ended early, and how many Waver's own limit did. */
export function CutOffNotice({ cutOffs, remedy }: Props): ReactNode {
  if (!cutOffs) return null;
  const { runaways } = cutOffs;
  const ofAll = (count: number): string =>
    `${formatCount(count)} of ${plural(cutOffs.samples, 'answer')}`;
  return (
    <>
      {runaways > 0 && (
        <Notice tone="warn">
          <strong>{ofAll(runaways)} too long, and not scored.</strong> Waver cuts an answer off at{' '}
          {formatCount(LONGEST_ANSWER)} characters. The model may be looping. Check that the server
          obeys the token cap.
        </Notice>
      )}
      {cutOffs.count > 0 && (
        <Notice tone="warn">
          <strong>{ofAll(cutOffs.count)} cut off.</strong> Only the text up to the cut is scored, so
          a good answer can look unsteady or wrong. The cause is the token cap, unless a run’s own
          page names repetition or a full context. {remedy}
        </Notice>
      )}
    </>
  );
}
