import type { ReactNode } from 'react';
import { endpointLabel } from '../../../core/probes/identity';
import { shorten } from '../../../core/text';
import { Button } from '../../kit/Button';
import { formatTime } from '../../kit/format';
import { Notice } from '../../kit/Notice';
import { Assessment } from '../Assessment';
import { saveAgain, type LiveRun } from '../run-store';
import { Answers } from './Answers';
import { RunActions } from './RunActions';
import { RunDetails } from './RunDetails';
import { RunNotices } from './RunNotices';
import { VerdictCard } from './VerdictCard';

const PROMPT_SHOWN = 160;

function Sampling({ samples }: Pick<LiveRun, 'samples'>): ReactNode {
  const ended = samples.filter((sample) => sample && sample.status !== 'streaming').length;
  return (
    <div className="card stack tight sampling">
      <h2 className="figure">
        Sampling: {ended} of {samples.length} done
      </h2>
      <div className="progress">
        <progress aria-label="Samples done" value={ended} max={samples.length} />
      </div>
      <p className="muted">You can visit other screens meanwhile.</p>
    </div>
  );
}

export function RunView({
  endpoint,
  settings,
  state,
  error,
  outcome,
  ...live
}: LiveRun): ReactNode {
  const samples = outcome?.run.samples ?? live.samples;
  return (
    <>
      <div className="run-heading">
        <div>
          <p>
            <strong>{shorten(settings.prompt, PROMPT_SHOWN)}</strong>
          </p>
          <p className="muted small figure">
            {endpointLabel(endpoint)}
            {outcome && ` · ${formatTime(outcome.run.time)} UTC`}
            {outcome?.record && ` · episode\u00a0${outcome.record.episode}`}
          </p>
        </div>
        {outcome && <RunActions outcome={outcome} />}
      </div>
      {outcome?.saveError !== undefined && (
        <Notice
          tone="critical"
          action={
            <Button compact onClick={() => void saveAgain(outcome.run)}>
              Save again
            </Button>
          }
        >
          <strong>Not saved.</strong> {outcome.saveError} The result stays here until the next run.
        </Notice>
      )}
      {state === 'running' && <Sampling samples={samples} />}
      <div aria-live="polite" className="run-status">
        {state === 'cancelled' && (
          <Notice>Cancelled. What had arrived is below; nothing was scored or saved.</Notice>
        )}
        {state === 'broken' && <Notice tone="critical">{error}</Notice>}
        {outcome && <VerdictCard run={outcome.run} />}
      </div>
      {outcome && <Assessment outcome={outcome} />}
      {outcome && <RunNotices samples={outcome.run.samples} />}
      <Answers samples={samples} running={state === 'running'} />
      {outcome && <RunDetails run={outcome.run} />}
    </>
  );
}
