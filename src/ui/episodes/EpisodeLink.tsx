import type { ReactNode } from 'react';
import { formatCount } from '../../core/text';

export type ShowEpisode = (episode: number, time: number | undefined) => void;

interface Props {
  episode: number;
  time: number | undefined;
  onShow: ShowEpisode;
}

export function EpisodeLink({ episode, time, onShow }: Props): ReactNode {
  return (
    <button
      type="button"
      className="link-button"
      title="Show on the chart, with its exact values"
      onClick={() => onShow(episode, time)}
    >
      {formatCount(episode)}
    </button>
  );
}
