import type { Episodes } from '../../core/episodes/columns';
import { withTrendByPrompt } from '../../core/episodes/from-scores';
import { promptKeyOf } from '../../core/formats/scoring/recorded-changes';
import { requireSeries } from './cache';
import { eachRecorded } from './recorded';
import { hasSeveralPrompts } from './several-prompts';
import { Memo } from '../memo';
import type { Workspace } from '../workspace';

/** Reading every answer is slow, so the result is kept for as long as the series stays the same. */
const known = new Memo<Promise<Episodes>>();

/** Loads a series as the threshold check reads it: each prompt has a trend of its own. */
export async function checkedEpisodes({ cache, store }: Workspace, id: string): Promise<Episodes> {
  const episodes = await cache.load(id);
  const series = requireSeries(store, id);
  if (!series.hasAnswers) return episodes;
  const byPrompt = async (): Promise<Episodes> => {
    if (!(await hasSeveralPrompts(store, series))) return episodes;
    const prompts: string[] = [];
    for await (const row of eachRecorded(store, id)) prompts[row.episode - 1] = promptKeyOf(row);
    return withTrendByPrompt(episodes, prompts);
  };
  // Answers that cannot be read say so where they are opened, and must not hide the episodes.
  return known.awaited(episodes, [], byPrompt).catch(() => episodes);
}
