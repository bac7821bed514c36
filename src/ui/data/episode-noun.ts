import { createContext, use } from 'react';
import type { EpisodeNoun } from '../../core/episodes/words';
import type { DatasetInfo } from '../../workspace/series';
import { useWorkspace } from './workspace';

/** A view of some series provides their noun, so that its charts, tables and dialogs all agree. */
export const NounContext = createContext<EpisodeNoun>('episode');

export function useNoun(): EpisodeNoun {
  return use(NounContext);
}

type Ids = readonly (string | undefined)[];

/** Returns "run" if all of these series or datasets were probed, and else "episode". */
export function nounOf(datasets: readonly DatasetInfo[], ids: Ids): EpisodeNoun {
  const wanted = new Set(ids);
  const owners = datasets.filter(
    ({ id, series }) => wanted.has(id) || series.some((one) => wanted.has(one.id)),
  );
  return owners[0] && owners.every(({ origin }) => origin === 'probe') ? 'run' : 'episode';
}

export function useNounOf(ids: Ids): EpisodeNoun {
  return useWorkspace(({ datasets }) => nounOf(datasets, ids));
}
