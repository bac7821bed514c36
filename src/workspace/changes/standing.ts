/** Says where change detection stands on a series. */
import { ChangeDetector, type PromptHistory } from '../../core/change';
import { upperMedian } from '../../core/median';
import type { SeriesRecord } from '../../io/storage/records/series';
import type { Store } from '../../io/storage/store';
import { readChangeState } from './learnt';

const PROMPTS_LISTED = 200;
/** With fewer runs only a gross change can be told. */
const LEARNT_AFTER = 5;

export interface PromptStanding {
  key: string;
  title: string;
  /** What has changed, such as "Lyon rose from 10% to 50%". */
  movement?: string;
  since?: number;
  /** The field that `movement` is about. */
  field?: string;
  /** The prompt's own series, for a prompt of a suite. */
  seriesId?: string;
}

export interface ChangeStanding {
  /** Whether what the series has learnt cannot be read. */
  isUnreadable: boolean;
  /** The changed prompts come first. There are at most 200, out of `promptCount`. */
  prompts: PromptStanding[];
  promptCount: number;
  changedCount: number;
  /** The number of prompts whose latest answers could not be compared with the earlier ones. */
  unassessedCount: number;
  /** It is present while most prompts have had few runs. */
  learning?: { runs: number };
  /** The number of baselines that accepting the change would move. */
  baselinesToMove: number;
  /** It is present from an acceptance until the next episode. */
  accepted?: { movedBaselines: number };
  /** The episode at which the state had to be learnt again, if that was lately. */
  lostAt?: number;
  /** Whether the change can end only by being accepted, since its evidence was lost. */
  isHeld: boolean;
}

export interface Learning {
  standing: ChangeStanding;
  histories: Map<string, PromptHistory>;
}

const LOSS_TOLD_FOR = 50;

export async function readLearning(store: Store, series: SeriesRecord): Promise<Learning> {
  const record = store.get('learnt', series.id);
  const { state, isUnreadable, isAccepted } = await readChangeState(store, series.id);
  const detector = new ChangeDetector(state);
  // An imported series takes an acceptance in with its next episode.
  if (isAccepted) detector.accept();
  const histories = detector.state.prompts;
  const changed = detector.describe()?.prompts ?? [];
  const changedKeys = new Set(changed.map(({ key }) => key));
  const steady = histories.filter(({ key }) => !changedKeys.has(key));
  const prompts = [
    ...changed,
    ...steady
      .map(({ key, title }) => ({ key, title }))
      .sort((a, b) => a.title.localeCompare(b.title, 'en', { numeric: true })),
  ];
  const counts = histories.map(({ usual, recent }) => usual.runs + recent.length);
  const runs = upperMedian(counts) ?? 0;
  const pinnable = new Set([
    series.id,
    ...histories
      .map(({ key }) => key)
      .filter((key) => changedKeys.has(key) || store.get('series', key)?.change),
  ]);
  const { lostAt, movedBaselines = 0 } = record ?? {};
  // An imported series has nothing to learn unless a prompt recurs.
  const isFollowed = histories.length > 0 || !(series.hasAnswers || isUnreadable);
  const standing: ChangeStanding = {
    // A canary's state is of another shape.
    isUnreadable: isUnreadable && (record?.kind !== 'other' || series.hasAnswers === true),
    prompts: prompts.slice(0, PROMPTS_LISTED).map((prompt) => ({
      ...prompt,
      seriesId: prompt.key === series.id ? undefined : store.get('series', prompt.key)?.id,
    })),
    promptCount: histories.length,
    changedCount: changed.length,
    unassessedCount: steady.filter(({ isUnassessed }) => isUnassessed).length,
    learning: isFollowed && runs < LEARNT_AFTER ? { runs } : undefined,
    baselinesToMove: store.all('baselines').filter(({ id }) => pinnable.has(id)).length,
    accepted: isAccepted ? { movedBaselines } : undefined,
    lostAt: lostAt !== undefined && series.length - lostAt < LOSS_TOLD_FOR ? lostAt : undefined,
    isHeld: record?.heldChange !== undefined,
  };
  return { standing, histories: new Map(histories.map((history) => [history.key, history])) };
}
