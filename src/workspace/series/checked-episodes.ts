import type { Episodes } from '../../core/episodes/columns';
import { withTrendByPrompt } from '../../core/episodes/from-scores';
import { promptKeyOf } from '../../core/formats/scoring/recorded-changes';
import { requireSeries } from './cache';
import { eachRecorded } from './recorded';
import { hasSeveralPrompts } from './several-prompts';
import type { Workspace } from '../workspace';

/** Reading every answer is slow, so the result is kept for as long as the series stays the same. */
const known = new WeakMap<Episodes, Episodes>();

/** Loads a series as the threshold check reads it: each prompt has a trend of its own. */
export async function checkedEpisodes({ cache, store }: Workspace, id: string): Promise<Episodes> {
  const episodes = await cache.load(id);
  const series = requireSeries(store, id);
  if (!series.hasAnswers) return episodes;
  if (known.has(episodes)) return known.get(episodes)!;
  const prompts: string[] = [];
  try {
    if (!(await hasSeveralPrompts(store, series))) return episodes;
    for await (const row of eachRecorded(store, id)) prompts[row.episode - 1] = promptKeyOf(row);
  } catch {
    // Answers that cannot be read say so where they are opened, and must not hide the episodes.
    return episodes;
  }
  const checked = withTrendByPrompt(episodes, prompts);
  known.set(episodes, checked);
  return checked;
}
