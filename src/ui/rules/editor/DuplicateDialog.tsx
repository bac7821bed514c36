import type { ReactNode } from 'react';
import { Button } from '../../kit/Button';
import { Dialog } from '../../kit/Dialog';
import { RuleSummary } from '../RuleSummary';
import type { Saving, Twin } from './use-saving';

interface Props {
  twin: Twin;
  /** Whether the rule being saved has never been saved before. */
  isNew: boolean;
  onDecide: Saving['decide'];
}

export function DuplicateDialog({ twin, isNew, onDecide }: Props): ReactNode {
  const consequence = !twin.isSaved
    ? 'saves yours and discards that draft'
    : isNew
      ? 'saves yours as its next version'
      : 'saves yours and deletes that rule, with its versions';
  return (
    <Dialog
      title={`${twin.isSaved ? 'Another rule' : 'An unsaved draft'} means the same`}
      onClose={() => onDecide('cancel')}
      footer={
        <>
          <Button onClick={() => onDecide('cancel')}>Cancel</Button>
          <Button onClick={() => onDecide('keep-both')}>Keep both</Button>
          <Button variant="primary" onClick={() => onDecide('replace')}>
            Replace
          </Button>
        </>
      }
    >
      <div className="card">
        <RuleSummary rule={twin.rule} />
      </div>
      <p>Replacing it {consequence}.</p>
    </Dialog>
  );
}
