import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { sayNoun } from '../../../core/episodes/words';
import type { ExplainedPart, Explanation } from '../../../core/rules/engine/replay';
import { capitalised, formatCount, formatPercent } from '../../../core/text';
import type { Row } from '../../../workspace/series';
import { useNoun } from '../../data/episode-noun';
import { IconButton, LinkButton } from '../../kit/Button';
import { formatNumber } from '../../kit/format';
import { formatTime } from '../../kit/time';
import { Notice } from '../../kit/Notice';
import { href } from '../../shell/address';
import type { Query } from '../../data/use-query';

const FIELD_LABELS = {
  when: 'Fires when',
  clearWhen: 'Clears when',
  criticalWhen: 'Critical when',
};

function valueOf({ value, isScore, note }: ExplainedPart): string {
  if (value === undefined) return note ? `unknown: ${note}` : 'unknown';
  if (typeof value === 'boolean') return String(value);
  if (note) return `off the scale: ${note}`;
  return isScore ? formatPercent(value, 2) : formatNumber(value);
}

interface Props {
  seriesId: string;
  explanation: Query<Explanation>;
  row: Row;
  onClose: () => void;
}

/** Why the draft did or did not fire at one episode. */
export function Why({
  seriesId,
  explanation: { data, error },
  row: { episode, values },
  onClose,
}: Props): ReactNode {
  const noun = useNoun();
  return (
    <section className="why stack tight" aria-label="Why">
      <div className="row">
        <strong className="figure">
          {capitalised(noun)} {formatCount(episode)}
        </strong>
        <time className="muted figure">
          {values.time !== undefined && formatTime(Number(values.time))}
        </time>
        <LinkButton compact variant="quiet" href={href('episodes', { series: seriesId, episode })}>
          Open in its series
        </LinkButton>
        <IconButton compact icon={X} label="Close the explanation" onClick={onClose} />
      </div>
      <p role="status">{data && sayNoun(data.reason, noun)}</p>
      {error && <Notice tone="critical">{error}</Notice>}
      <div className="why-parts">
        {data?.expressions.map(({ field, parts }) => (
          <div key={field}>
            <p className="muted">{FIELD_LABELS[field]}</p>
            <dl>
              {parts.map((part, index) => (
                <div key={index} style={{ paddingLeft: `${Math.min(part.depth, 8)}em` }}>
                  <dt>
                    <code>{part.text}</code>
                  </dt>
                  <dd className="figure">{sayNoun(valueOf(part), noun)}</dd>
                </div>
              ))}
            </dl>
          </div>
        ))}
      </div>
    </section>
  );
}
