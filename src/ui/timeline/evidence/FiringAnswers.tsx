import type { ReactNode } from 'react';
import type { Run } from '../../../core/probes/run';
import { formatCount, plural, shorten } from '../../../core/text';
import type { DatasetInfo, SeriesInfo } from '../../../workspace/series';
import { useNoun } from '../../data/episode-noun';
import { answersLink } from '../../episodes/answers-link';
import { Notice } from '../../kit/Notice';
import { useQuery } from '../../data/use-query';

const ANSWERS_SHOWN = 5;
const LONGEST_QUOTE = 280;

function Quotes({ run: { settings, samples } }: { run: Run }): ReactNode {
  const counts = new Map<string, number>();
  for (const { status, text, error = status } of samples) {
    const quote = status === 'usable' ? text.trim() : `No answer: ${error}`;
    counts.set(quote, (counts.get(quote) ?? 0) + 1);
  }
  const ranked = [...counts].sort((a, b) => b[1] - a[1]);
  return (
    <>
      <p className="muted verbatim">{shorten(settings.prompt, LONGEST_QUOTE)}</p>
      <ul className="plain-list stack tight" aria-label="Answers">
        {ranked.slice(0, ANSWERS_SHOWN).map(([quote, count]) => (
          <li key={quote} className="firing-quote">
            <span className="verbatim">{shorten(quote, LONGEST_QUOTE)}</span>
            <span className="muted small figure">×{count}</span>
          </li>
        ))}
      </ul>
      {ranked.length > ANSWERS_SHOWN && (
        <p className="muted small">And {plural(ranked.length - ANSWERS_SHOWN, 'other answer')}.</p>
      )}
    </>
  );
}

interface Props {
  dataset: DatasetInfo;
  series: SeriesInfo;
  episode: number;
}

export function FiringAnswers({ dataset, series, episode }: Props): ReactNode {
  const noun = useNoun();
  const link = answersLink(dataset, series, episode);
  const { data, error } = useQuery(
    link ? { seriesId: series.id, episode } : undefined,
    (api, address) => api.probes.open(address),
  );
  // A suite's episode has many runs and none of its own.
  const isSuite = series.id.startsWith('suite-');
  const isMissing = !link || (data === null && !isSuite);
  return (
    <section className="stack tight">
      <div className="row spread">
        <h3>
          The answers at {noun} {formatCount(episode)}
        </h3>
        {!isMissing && <a href={link}>Open the answers</a>}
      </div>
      {error && <Notice tone="critical">{error}</Notice>}
      {data && <Quotes run={data.run} />}
      {isSuite && (
        <p className="muted">This {noun} sums up a suite, with answers for each prompt.</p>
      )}
      {isMissing && <p className="muted">No answers are stored for this {noun}.</p>}
    </section>
  );
}
