import type { ReactNode } from 'react';
import { TriangleAlert } from 'lucide-react';
import { plural } from '../../../core/text';
import type { ImportPlan, Preview } from '../../../workspace/series';
import { cautionsOf, describeFates } from './outlook-words';
import { ShowButton } from './ShowButton';

const WARNING = '.notice:is([data-tone="warn"], [data-tone="critical"])';

/** Stands beside Import, since the warnings and destinations may lie below what is in view. */
export function OutcomeLine({ preview, plan }: { preview: Preview; plan: ImportPlan }): ReactNode {
  const cautions = plan.outlooks.flatMap(cautionsOf).filter(({ tone }) => tone !== 'neutral');
  const warnings = preview.warnings.length + cautions.length;
  return (
    <div className="import-outcome">
      <ShowButton variant="quiet" shows=".import-target">
        <span className="truncate">{describeFates(plan.outlooks)}</span>
      </ShowButton>
      {warnings > 0 && (
        <ShowButton data-tone="warn" shows={WARNING}>
          <TriangleAlert aria-hidden />
          {plural(warnings, 'warning')}
        </ShowButton>
      )}
    </div>
  );
}
