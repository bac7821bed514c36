import type { ReactNode } from 'react';
import { endpointLabel, promptTitle } from '../../../core/probes/identity';
import { samplesOfRun } from '../../../core/probes/settings';
import type { RunOutcome } from '../../../workspace/probes';
import { useChange } from '../../data/use-change';
import { ChangeNotice } from '../../episodes/changes/ChangeNotice';
import { Button } from '../../kit/Button';
import { formatTime } from '../../kit/time';
import { Notice } from '../../kit/Notice';
import { href } from '../../shell/address';
import { cancelRun, forgetLiveRun, saveAgain, type LiveRun } from '../run-store';
import { Answers } from './Answers';
import { Assessment, wrongLabel } from './Assessment';
import { Evidence } from './Evidence';
import { Groups } from './Groups';
import { KeepMeaning } from './KeepMeaning';
import { ImportedScoreNotice, RecordedQuestion } from './Recorded';
import { RunActions } from './RunActions';
import { RunDetails } from './RunDetails';
import { RunFlags } from './RunFlags';
import { RunNotices } from './RunNotices';
import { SampleMore } from './SampleMore';
import { ScoredVerdict } from './ScoredVerdict';
import { useScoring } from './use-scoring';
import { keepRuleOfRun } from './varies/keep-rule';
import { WhatVaries } from './varies/WhatVaries';
import { Wordings } from './Wordings';

const PROMPT_SHOWN = 160;

function Sampling({
  samples,
  grows,
  comparing,
}: Pick<LiveRun, 'samples' | 'grows' | 'comparing'>): ReactNode {
  const ended = samples.filter((sample) => sample && sample.status !== 'streaming').length;
  const isComparing = ended === samples.length;
  return (
    <div className="card stack tight sampling">
      <h2 className="figure">
        {isComparing
          ? (comparing?.label ?? 'Comparing the answers')
          : `Sampling: ${ended} of ${samples.length} done`}
      </h2>
      <div className="progress">
        <progress
          aria-label="Samples done"
          value={isComparing ? comparing?.fraction : ended / samples.length}
        />
        {grows && (
          <Button compact onClick={cancelRun}>
            Stop adding
          </Button>
        )}
      </div>
      <p className="muted">You can visit other screens meanwhile.</p>
    </div>
  );
}

function sourceOf({ endpoint, outcome }: LiveRun): string {
  const episode = (outcome?.record ?? outcome?.recorded)?.episode;
  const noun = outcome?.recorded ? 'episode' : 'run';
  const parts = outcome?.recorded
    ? ['Imported answers', endpoint.model]
    : [endpointLabel(endpoint, outcome?.run.variant), outcome && formatTime(outcome.run.time)];
  return [...parts, episode && `${noun}\u00a0${episode}`].filter(Boolean).join(' · ');
}

function SaveNotice({ outcome: { run, record, saveError } }: { outcome: RunOutcome }): ReactNode {
  if (saveError !== undefined) {
    return (
      <Notice
        tone="critical"
        action={
          <Button compact onClick={() => void saveAgain(run)}>
            Save again
          </Button>
        }
      >
        <strong>Not saved.</strong> {saveError} The result stays here until the next run.
      </Notice>
    );
  }
  if (!record) return null;
  if (run.samples.length <= samplesOfRun(run.settings)) {
    return (
      run.pairs.method !== run.settings.method && (
        <p className="muted small">Meaning was checked later. The series keeps the first score.</p>
      )
    );
  }
  return (
    <Notice>
      This run has grown to {run.samples.length} samples. Its series keeps the score of the first{' '}
      {samplesOfRun(run.settings)}, so that the series compares like with like.
    </Notice>
  );
}

export function RunView(live: LiveRun): ReactNode {
  const { settings, state, error, outcome, grows } = live;
  const samples = outcome?.run.samples ?? live.samples;
  const scoring = useScoring(outcome?.run ?? (state === 'running' ? live.unchecked : undefined));
  const change = useChange(outcome?.record?.seriesId, outcome?.record?.episode);
  const timed = !outcome?.recorded;
  const isWrong = scoring && wrongLabel(scoring) !== undefined;
  const assessment = outcome && scoring && <Assessment {...{ outcome, scoring }} />;
  const back = grows && (
    <Button compact onClick={forgetLiveRun}>
      Back to the stored run
    </Button>
  );
  return (
    <>
      <div className="run-heading">
        <div>
          <p>
            <strong>{promptTitle(settings, PROMPT_SHOWN)}</strong>
          </p>
          <p className="muted small figure">{sourceOf(live)}</p>
        </div>
        {outcome && scoring && (
          <RunActions outcome={{ ...outcome, run: { ...outcome.run, pairs: scoring.pairs } }} />
        )}
      </div>
      {outcome && <SaveNotice outcome={outcome} />}
      {outcome?.recorded && <ImportedScoreNotice outcome={outcome} />}
      {state === 'running' && (
        <Sampling samples={samples} grows={grows} comparing={live.comparing} />
      )}
      <div aria-live="polite" className="run-status">
        {state === 'cancelled' && (
          <Notice>Cancelled. What had arrived is below; nothing was scored or saved.</Notice>
        )}
        {state === 'broken' && (
          <Notice tone="critical" action={back}>
            {error}
          </Notice>
        )}
        {change && outcome?.record && (
          <ChangeNotice seriesId={outcome.record.seriesId} sentence={change.sentence}>
            <p>
              <a href={href('episodes', { series: outcome.record.seriesId })}>
                See the answers over time
              </a>
            </p>
          </ChangeNotice>
        )}
        {scoring && (
          <ScoredVerdict
            key={scoring.original.id}
            scoring={scoring}
            changed={change !== undefined}
            hasEpisode={Boolean(outcome?.record ?? outcome?.recorded)}
          />
        )}
      </div>
      {isWrong && assessment}
      {outcome && scoring && <Wordings run={outcome.run} scoring={scoring} />}
      {outcome && scoring && (
        <WhatVaries
          key={scoring.original.id}
          scoring={scoring}
          keepRule={keepRuleOfRun(outcome, scoring)}
        />
      )}
      {outcome?.record && <KeepMeaning run={outcome.run} />}
      {outcome && scoring && <RunFlags {...{ outcome, scoring }} />}
      {outcome && <RunNotices samples={outcome.run.samples} />}
      {scoring && (
        <Groups scoring={scoring}>{outcome?.record && <SampleMore run={outcome.run} />}</Groups>
      )}
      {!isWrong && assessment}
      <Answers
        samples={samples}
        timed={timed || outcome.run.samples.some(({ latencyMs }) => latencyMs > 0)}
        running={state === 'running'}
        analysis={scoring?.analysis}
        rewordings={settings.rewordings?.length}
      />
      {scoring && <Evidence scoring={scoring} />}
      {outcome && timed && <RunDetails run={outcome.run} />}
      {!timed && <RecordedQuestion settings={settings} shownLength={PROMPT_SHOWN} />}
    </>
  );
}
