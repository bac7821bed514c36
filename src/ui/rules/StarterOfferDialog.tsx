import './rules.css';
import { useState, type ReactNode } from 'react';
import { rulesIn } from '../../core/rules/starters';
import { formatList } from '../../core/text';
import type { StarterOffer } from '../../workspace/rules';
import { Checkbox } from '../kit/Field';
import { ActionDialog } from '../shell/ActionDialog';
import { RuleSummary } from './RuleSummary';

interface Props extends StarterOffer {
  onClose: () => void;
}

export default function StarterOfferDialog({ old, onClose }: Props): ReactNode {
  const [replaces, setReplaces] = useState(true);
  return (
    <ActionDialog
      title="Add the quieter starter rules?"
      action="Add the rules"
      work={(api) => api.rules.answerOffer(replaces ? 'replace' : 'add')}
      onClose={onClose}
    >
      {rulesIn('starters').map(([id, rule]) => (
        <RuleSummary key={id} rule={rule} />
      ))}
      {old.length > 0 && (
        <div className="stack tight">
          <Checkbox
            label={`Turn off ${formatList(old)}`}
            checked={replaces}
            onChange={setReplaces}
          />
          <p className="muted small">
            A rule that is turned off stays in the list with your edits. Its open firings end
            without a notice.
          </p>
        </div>
      )}
    </ActionDialog>
  );
}
