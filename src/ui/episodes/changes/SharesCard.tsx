import './changes.css';
import type { ReactNode } from 'react';
import type { Span } from '../../../core/episodes/columns';
import { formatCount, plural, shorten } from '../../../core/text';
import type { ChangeStanding } from '../../../workspace/changes';
import type { SeriesInfo } from '../../../workspace/series';
import { ShareChart } from '../../charts/ShareChart';
import { useNoun } from '../../data/episode-noun';
import { useQuery } from '../../data/use-query';
import { SelectField } from '../../kit/Field';
import { Notice } from '../../kit/Notice';
import { TaskProgress } from '../../kit/TaskProgress';
import { setParams, useAddress } from '../../shell/address';
import { afterChart } from '../chart-first';

const TITLE_LENGTH = 70;

interface Props {
  series: SeriesInfo;
  /** It has at least one prompt. */
  standing: ChangeStanding;
  /** The episodes in view. */
  span: Span;
}

/** Charts the share of each answer to one prompt, over the episodes in view. */
export function SharesCard({ series, standing, span }: Props): ReactNode {
  const noun = useNoun();
  const { params } = useAddress();
  const { prompts, promptCount, learning, unassessedCount, lostAt, accepted } = standing;
  const isSteady = !(series.change || learning || unassessedCount || lostAt || accepted);
  const prompt = prompts.find(({ key }) => key === params.prompt) ?? prompts[0]!;
  // An empty parameter drops out of the address, so each field follows a dot.
  const field = params.field?.slice(1);
  const { data, error, pending } = useQuery(
    { seriesId: series.id, prompt: prompt.key, field, first: span.start + 1, last: span.end },
    // A change puts this card above the chart, so it then does not wait for that.
    (api, request) =>
      series.change ? api.changes.shares(request) : afterChart(() => api.changes.shares(request)),
  );
  return (
    <section
      className="card stack tight shares-card"
      aria-label="Share of each answer"
      aria-busy={pending}
    >
      <div className="row spread">
        <div className="row">
          <h2>Share of each answer</h2>
          {isSteady && <span className="muted small">No change found</span>}
        </div>
        <div className="row">
          {promptCount > 1 && (
            <SelectField
              inline
              label="Prompt"
              value={prompt.key}
              options={prompts.map(({ key, title, movement }) => ({
                value: key,
                label: (movement ? 'Changed: ' : '') + shorten(title, TITLE_LENGTH),
              }))}
              onChange={(key) => setParams({ prompt: key, field: undefined }, 'replace')}
            />
          )}
          {data && data.fields.length > 1 && (
            <SelectField
              inline
              label="Field"
              value={data.field}
              options={data.fields.map(({ field: value, label }) => ({ value, label }))}
              onChange={(next) => setParams({ field: `.${next}` }, 'replace')}
            />
          )}
        </div>
      </div>
      <div className="shares-area">
        {error && <Notice tone="critical">{error}</Notice>}
        {data === undefined && (
          <TaskProgress task={{ running: pending, progress: { label: 'Loading' } }} />
        )}
        {data === null && (
          <p className="muted">No answers to this prompt are stored for the {noun}s in view.</p>
        )}
        {data && <ShareChart shares={data} since={prompt.since} />}
      </div>
      {data?.sampled !== undefined && (
        <p className="muted small">
          This shows {plural(data.sampled, noun)} from across those in view. Zoom in to see them
          all.
        </p>
      )}
      {promptCount > prompts.length && (
        <p className="muted small">
          The list has {formatCount(prompts.length)} of the {plural(promptCount, 'prompt')}, the
          changed ones first.
        </p>
      )}
    </section>
  );
}
