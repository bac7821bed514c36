import { ChevronLeft, ChevronRight, MessagesSquare, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { TIME } from '../../core/episodes/fields';
import type { Row } from '../../workspace/series';
import { useNoun } from '../data/episode-noun';
import { IconButton, LinkButton } from '../kit/Button';
import { CopyButton } from '../kit/CopyButton';
import { EpisodeValues } from './EpisodeValues';

function toJson({ values }: Row): string {
  const time = values[TIME] === undefined ? undefined : new Date(Number(values[TIME]));
  return JSON.stringify({ ...values, [TIME]: time }, null, 2);
}

interface Props {
  row: Row;
  /** The address of the episode's answers, if they are kept. */
  answers: string | undefined;
  /** A finger cannot hit one episode among many, so buttons reach its neighbours. */
  onStep: (direction: 1 | -1) => void;
  onUnpin: () => void;
}

export function PinnedEpisode({ row, answers, onStep, onUnpin }: Props): ReactNode {
  const noun = useNoun();
  return (
    <div className="pinned-episode" role="status">
      <EpisodeValues exact row={row} />
      <div className="row">
        {answers && (
          <LinkButton compact icon={MessagesSquare} href={answers}>
            Open the answers
          </LinkButton>
        )}
        <CopyButton compact text={() => toJson(row)}>
          Copy values
        </CopyButton>
        <IconButton
          compact
          icon={ChevronLeft}
          label={`Previous ${noun}`}
          onClick={() => onStep(-1)}
        />
        <IconButton compact icon={ChevronRight} label={`Next ${noun}`} onClick={() => onStep(1)} />
        <IconButton compact icon={X} label={`Unpin the ${noun}`} onClick={onUnpin} />
      </div>
    </div>
  );
}
