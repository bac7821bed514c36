import { CheckCheck, CircleDashed } from 'lucide-react';
import type { ReactNode } from 'react';
import type { EpisodeNoun } from '../../../core/episodes/words';
import { formatCount, plural } from '../../../core/text';
import type { ChangeStanding } from '../../../workspace/changes';
import type { SeriesInfo } from '../../../workspace/series';
import { useNoun } from '../../data/episode-noun';
import { Badge } from '../../kit/Badge';
import { Disclosure } from '../../kit/Disclosure';
import { Notice } from '../../kit/Notice';
import { href } from '../../shell/address';
import { ChangeNotice } from './ChangeNotice';

const PROMPTS_IN_SIGHT = 5;

interface Props {
  series: SeriesInfo;
  standing: ChangeStanding | undefined;
}

function ChangedPrompts({ series, standing }: Props & { standing: ChangeStanding }): ReactNode {
  const items = standing.prompts
    .filter(({ movement }) => movement)
    .map(({ key, title, movement, seriesId }) => (
      <li key={key}>
        <a
          href={href(
            'episodes',
            seriesId ? { series: seriesId } : { series: series.id, prompt: key },
          )}
        >
          {title}
        </a>
        <span>{movement}</span>
      </li>
    ));
  const rest = items.slice(PROMPTS_IN_SIGHT);
  const unlisted = standing.changedCount - items.length;
  return (
    <>
      <ul className="plain-list changed-prompts" aria-label="Changed prompts">
        {items.slice(0, PROMPTS_IN_SIGHT)}
      </ul>
      {rest.length > 0 && (
        <Disclosure summary={`${formatCount(rest.length + unlisted)} more`}>
          <ul className="plain-list changed-prompts">{rest}</ul>
          {unlisted > 0 && <p>And {formatCount(unlisted)} that changed less clearly.</p>}
        </Disclosure>
      )}
    </>
  );
}

function acceptedInWords(
  { movedBaselines }: NonNullable<ChangeStanding['accepted']>,
  noun: EpisodeNoun,
): string {
  if (movedBaselines === 0) return `Later ${noun}s are compared with these answers.`;
  return movedBaselines === 1
    ? 'The pinned baseline was moved to the latest run.'
    : `${plural(movedBaselines, 'pinned baseline')} were moved to the latest run.`;
}

function learningInWords(runs: number, prompts: number, noun: EpisodeNoun): string {
  if (runs === 0)
    return `Changes in the answers are looked for from the next ${noun} that has some.`;
  return `After ${plural(runs, noun)}${prompts > 1 ? ' a prompt' : ''}, only a large change in the answers would show.`;
}

/** Leads a series' screen: what has changed, and whatever keeps a change from being told. */
export function ChangeSummary({ series, standing }: Props): ReactNode {
  const noun = useNoun();
  const { change } = series;
  const isListed = standing && standing.promptCount > 1 && standing.changedCount > 0;
  return (
    <>
      {change && (
        <ChangeNotice
          seriesId={series.id}
          sentence={
            isListed
              ? `Since ${noun} ${formatCount(change.since)}, ${formatCount(standing.changedCount)} of ${plural(standing.promptCount, 'prompt')} changed.`
              : change.sentence
          }
        >
          {isListed && <ChangedPrompts series={series} standing={standing} />}
          {standing?.isHeld && (
            <p>
              The earlier answers are lost, so Waver cannot tell whether they return. This stands
              until you accept it.
            </p>
          )}
        </ChangeNotice>
      )}
      {!change && standing?.accepted && (
        <div role="status">
          <Notice icon={CheckCheck}>
            <strong>Accepted as the new normal.</strong> {acceptedInWords(standing.accepted, noun)}
          </Notice>
        </div>
      )}
      {!change && standing?.learning && !standing.accepted && standing.unassessedCount === 0 && (
        <p className="row muted small">
          <Badge icon={CircleDashed}>Still learning</Badge>
          {learningInWords(standing.learning.runs, standing.promptCount, noun)}
        </p>
      )}
      {standing?.isUnreadable && (
        <Notice tone="warn">
          <strong>What this series had learnt of its answers cannot be read.</strong> At its next{' '}
          {noun} it learns again from the stored answers.
        </Notice>
      )}
      {standing?.lostAt !== undefined && (
        <Notice icon={CircleDashed}>
          What this series had learnt could not be read at {noun} {formatCount(standing.lostAt)}, so
          it learnt again from its last stored {noun}s. A change from before them would not show.
        </Notice>
      )}
      {standing && standing.unassessedCount > 0 && (
        <Notice icon={CircleDashed}>
          <strong>
            Changes are not assessed
            {standing.promptCount > 1 &&
              ` for ${formatCount(standing.unassessedCount)} of ${plural(standing.promptCount, 'prompt')}`}
            .
          </strong>{' '}
          Only their wording tells the latest answers from the earlier ones, and that is no evidence
          either way.
          {!series.hasAnswers && ' For English prose, use the method “Same meaning”.'}
        </Notice>
      )}
    </>
  );
}
