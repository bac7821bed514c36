import type { ReactNode } from 'react';
import { formatCount, plural } from '../../core/text';
import type { CutOffs } from '../../workspace/probes';
import { Notice } from '../kit/Notice';

interface Props {
  cutOffs: CutOffs | undefined;
  remedy: string;
}

export function CutOffNotice({ cutOffs, remedy }: Props): ReactNode {
  if (!cutOffs?.count) return null;
  return (
    <Notice tone="warn">
      <strong>
        {formatCount(cutOffs.count)} of {plural(cutOffs.samples, 'answer')} cut off by the token
        cap.
      </strong>{' '}
      Only the text up to the cut is scored, so a good answer can look unsteady or wrong. {remedy}
    </Notice>
  );
}
