import { ChartLine, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { toByomJson } from '../../../core/probes/run';
import type { RunOutcome } from '../../../workspace/probes';
import { Button, LinkButton } from '../../kit/Button';
import { CopyButton } from '../../kit/CopyButton';
import { go, href } from '../../shell/address';
import { reuse } from '../form-store';
import { MonitorButton } from '../../monitors/MonitorButton';

export function RunActions({
  outcome: { run, record, recorded },
}: {
  outcome: RunOutcome;
}): ReactNode {
  const series = (record ?? recorded)?.seriesId;
  return (
    <div className="row">
      {!recorded && (
        <Button
          compact
          variant="quiet"
          icon={Undo2}
          title="Put this prompt and its settings in the form"
          onClick={() => {
            reuse(run);
            if (!location.hash.startsWith(href('probe'))) go(href('probe'));
          }}
        >
          Reuse
        </Button>
      )}
      {!recorded && (
        <MonitorButton
          compact
          variant="quiet"
          model={run.endpoint.model}
          target={() => ({ subject: { settings: run.settings }, endpointIds: [run.endpoint.id] })}
        />
      )}
      <CopyButton compact variant="quiet" text={() => toByomJson(run)}>
        Copy JSON
      </CopyButton>
      {series && (
        <LinkButton compact icon={ChartLine} href={href('episodes', { series })}>
          Open its series
        </LinkButton>
      )}
    </div>
  );
}
