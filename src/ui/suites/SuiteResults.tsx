import type { ReactNode } from 'react';
import { sidesOf } from '../../core/comparison/column-sides';
import { plural } from '../../core/text';
import type { SuiteSummary } from '../../workspace/suites';
import { SelectField } from '../kit/Field';
import { formatTime } from '../kit/time';
import { Notice } from '../kit/Notice';
import { setParams } from '../shell/address';
import { ColumnProblem } from './columns/ColumnProblem';
import { Results } from './grid/Results';
import { useLiveSuite } from './suite-run-store';

type SuiteRun = SuiteSummary['runs'][number];

/** One run of a suite: what stopped, the verdicts and the grid. */
export function SuiteResults({
  suite,
  shown,
}: {
  suite: SuiteSummary;
  shown: SuiteRun;
}): ReactNode {
  const liveRunId = useLiveSuite((live) => (live.running ? live.progress?.suiteRunId : undefined));
  // A run that has just ended may be listed as unfinished for a moment.
  const endedId = useLiveSuite((live) => live.finishedId);
  const stateOf = (run: SuiteRun): string => {
    if (run.complete) return plural(run.columns.length, 'column');
    return run.id === liveRunId ? 'running' : 'unfinished';
  };
  const running = shown.id === liveRunId;
  return (
    <>
      {shown.columns.map(
        ({ label, error, needsKey, endpointId, scorerId }, index) =>
          error && (
            <ColumnProblem
              key={index}
              tone="critical"
              endpointId={scorerId ?? endpointId}
              needsKey={needsKey}
            >
              <strong>{label} stopped, and is not compared.</strong> {error}
            </ColumnProblem>
          ),
      )}
      {!shown.complete && !running && shown.id !== endedId && (
        <Notice>
          This run has not finished, so it is not compared and was not added to the suite’s series.
          The answers that came are kept.
        </Notice>
      )}
      <Results
        id={shown.id}
        load={(api, request) => api.suites.grid(shown.id, request)}
        sides={sidesOf(suite.runs, shown)}
        running={running}
        remedy="Edit the suite, raise its token cap and run it again."
      >
        <SelectField
          inline
          label="Suite run"
          value={shown.id}
          options={suite.runs.map((run) => ({
            value: run.id,
            label: `${formatTime(run.time)} · ${stateOf(run)}`,
          }))}
          onChange={(suiteRun) =>
            setParams({ suite: suite.id, suiteRun, cell: undefined, from: undefined })
          }
        />
      </Results>
    </>
  );
}
