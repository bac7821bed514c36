/** What the result screen shows only of imported answers. */
import type { ReactNode } from 'react';
import { measureRun, type Run } from '../../../core/probes/run';
import { transcriptOf } from '../../../core/probes/transcript';
import type { RunOutcome } from '../../../workspace/probes';
import { Disclosure } from '../../kit/Disclosure';
import { formatScore } from '../../kit/format';
import { LongText } from '../../kit/LongText';
import { Notice } from '../../kit/Notice';
import { useQuery } from '../../data/use-query';

/** Imported answers are scored again as they open, and the methods improve between versions. */
export function ImportedScoreNotice({ outcome }: { outcome: RunOutcome }): ReactNode {
  const { data } = useQuery(outcome.recorded, (api, { seriesId, episode }) =>
    api.episodes.row(seriesId, episode).then(({ values }) => ({ seriesId, episode, values })),
  );
  if (!data || `${data.seriesId}/${data.episode}` !== outcome.run.id) return null;
  const stored = data.values.ci_out as number | undefined;
  if (stored === undefined || stored === measureRun(outcome.run).ci) return null;
  return (
    <Notice>
      These answers were scored again just now. Their episode keeps the disagreement of{' '}
      {formatScore(stored)} that an earlier version of Waver gave it. Import the file again to score
      the series anew.
    </Notice>
  );
}

/** Shows what was asked, where the heading has not shown all of it. */
export function RecordedQuestion({
  settings: { prompt, messages },
  shownLength,
}: {
  settings: Run['settings'];
  shownLength: number;
}): ReactNode {
  return (
    <>
      {prompt.length > shownLength && (
        <Disclosure summary="The whole prompt">
          <LongText text={prompt} label="Text of the prompt" />
        </Disclosure>
      )}
      {messages && (
        <section className="stack tight" aria-label="Conversation">
          <h2>Conversation</h2>
          <div className="card">
            <LongText text={transcriptOf(messages)} label="Text of the conversation" />
          </div>
        </section>
      )}
    </>
  );
}
