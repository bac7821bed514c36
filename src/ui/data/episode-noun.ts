import { createContext, use } from 'react';
import type { EpisodeNoun } from '../../core/episodes/words';
import { useWorkspace } from './workspace';

/** A view of some series provides their noun, so that its charts, tables and dialogs all agree. */
export const NounContext = createContext<EpisodeNoun>('episode');

export function useNoun(): EpisodeNoun {
  return use(NounContext);
}

/** Returns "run" if all of these series or datasets were probed, and else "episode". */
export function useNounOf(ids: readonly (string | undefined)[]): EpisodeNoun {
  return useWorkspace(({ datasets }) => {
    const wanted = new Set(ids);
    const owners = datasets.filter(
      ({ id, series }) => wanted.has(id) || series.some((one) => wanted.has(one.id)),
    );
    return owners[0] && owners.every(({ origin }) => origin === 'probe') ? 'run' : 'episode';
  });
}
