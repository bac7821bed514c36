import type { ReactNode } from 'react';
import type { Rule } from '../../../core/rules/rule';
import { plural } from '../../../core/text';
import { Button } from '../../kit/Button';
import { Dialog } from '../../kit/Dialog';

interface Props {
  rules: Rule[];
  /** The series that gives the step and the unit tests. */
  seriesId: string | undefined;
  onClose: () => void;
}

export function PrometheusDialog({ rules, onClose }: Props): ReactNode {
  return (
    <Dialog
      title="Export to Prometheus"
      wide
      onClose={onClose}
      footer={<Button onClick={onClose}>Done</Button>}
    >
      <p>{plural(rules.length, 'rule')}</p>
    </Dialog>
  );
}
