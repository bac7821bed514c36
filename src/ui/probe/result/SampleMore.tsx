import { Plus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { endpointMethod } from '../../../core/agreement/methods';
import type { Run } from '../../../core/probes/run';
import {
  MORE_SAMPLES,
  NUMBER_LIMITS,
  requestsOf,
  samplesOfRun,
} from '../../../core/probes/settings';
import { plural } from '../../../core/text';
import { Button } from '../../kit/Button';
import { Notice } from '../../kit/Notice';
import { go, href } from '../../shell/address';
import { connect } from '../../endpoints/connections';
import { useEndpoints } from '../../endpoints/secrets';
import { startRun, useLiveRun } from '../run-store';

export function SampleMore({ run }: { run: Run }): ReactNode {
  const { endpoints } = useEndpoints();
  const busy = useLiveRun(({ live }) => live?.state === 'running');
  const [problem, setProblem] = useState<string>();
  const { method } = run.settings;
  const more = samplesOfRun({ ...run.settings, samples: MORE_SAMPLES });
  const samples = run.samples.length + more;
  const most = NUMBER_LIMITS.samples.max;
  if (samples > most)
    return <span className="muted small">A run holds at most {most} samples.</span>;

  const start = (): void => {
    const connections = connect(endpoints ?? [], run.endpoint.id, run.settings);
    if (!connections.ok) return setProblem(connections.error);
    const { endpoint } = connections.value;
    if (endpoint.baseUrl !== run.endpoint.baseUrl) {
      return setProblem(
        'The endpoint has another address now, so its answers would not belong here. Press Reuse to start a new run.',
      );
    }
    // The endpoint may have been set to another model since, but the run keeps its own.
    void startRun({ ...connections.value, endpoint: run.endpoint }, run.settings, run);
    go(href('probe', { run: run.id }), 'replace');
  };
  return (
    <>
      <div className="stack tight">
        <Button
          icon={Plus}
          disabled={busy || !endpoints}
          title={busy ? 'Another run is under way' : undefined}
          onClick={start}
        >
          Sample {more} more
        </Button>
        {endpointMethod(method) && (
          <span className="muted small">
            Up to {plural(requestsOf({ samples, method }).scorer, 'request')} to compare
          </span>
        )}
      </div>
      {problem && <Notice tone="critical">{problem}</Notice>}
    </>
  );
}
