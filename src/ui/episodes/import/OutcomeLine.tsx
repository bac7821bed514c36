import type { MouseEvent, ReactNode } from 'react';
import { TriangleAlert } from 'lucide-react';
import { plural } from '../../../core/text';
import type { ImportPlan, Preview } from '../../../workspace/series';
import { Button } from '../../kit/Button';
import { cautionsOf, describeFates } from './outlook-words';

const WARNING = '.notice:is([data-tone="warn"], [data-tone="critical"])';

function showFirst(event: MouseEvent, selector: string): void {
  const body = event.currentTarget.closest('form')?.querySelector('.dialog-body');
  body?.querySelector(selector)?.scrollIntoView({ block: 'start' });
}

/** Stands beside Import, since the warnings and destinations may lie below what is in view. */
export function OutcomeLine({ preview, plan }: { preview: Preview; plan: ImportPlan }): ReactNode {
  const cautions = plan.outlooks.flatMap(cautionsOf).filter(({ tone }) => tone !== 'neutral');
  const warnings = preview.warnings.length + cautions.length;
  return (
    <div className="import-outcome">
      <Button compact variant="quiet" onClick={(event) => showFirst(event, '.import-target')}>
        <span className="truncate">{describeFates(plan.outlooks)}</span>
      </Button>
      {warnings > 0 && (
        <Button compact data-tone="warn" onClick={(event) => showFirst(event, WARNING)}>
          <TriangleAlert aria-hidden />
          {plural(warnings, 'warning')}
        </Button>
      )}
    </div>
  );
}
