/** Takes imported answers through change detection, going on from what their series has learnt. */
import type { Episodes } from '../../core/episodes/columns';
import {
  mayRecur,
  RecordedChanges,
  type Change,
  type ChangeAt,
} from '../../core/formats/scoring/recorded-changes';
import { LONGEST_WAIT } from '../../core/formats/scoring/waiting-prompts';
import type { Task } from '../../core/task';
import type { Draft } from '../../io/storage/draft';
import { recordedLearningSchema, type StoredRow } from '../../io/storage/records/recorded';
import type { SeriesRecord } from '../../io/storage/records/series';
import type { Store } from '../../io/storage/store';
import { readLearnt, writeLearnt } from '../changes';
import { pacer } from '../pacing';
import { answerRecords, readAnswers } from './recorded';

const REPORTS = 100;
/** While no prompt recurs, so many blobs of answers are read again rather than copied into a state. */
const BLOBS_READ_AGAIN = 8;

export interface Followed {
  follower: RecordedChanges;
  change?: Change;
  /** Whether the user has accepted a change since the last row. */
  isAccepted?: boolean;
  changeAt?: ChangeAt;
}

interface FollowedEpisodes {
  episodes: Episodes;
  followed?: Followed;
}

function follow(follower: RecordedChanges, rows: StoredRow[], task: Task): Promise<ChangeAt> {
  const pause = pacer(task.signal);
  const rowsPerReport = Math.ceil(rows.length / REPORTS);
  return follower.follow(rows, (done) => {
    if (done % rowsPerReport === 0)
      task.report({ label: 'Looking for changes', fraction: done / rows.length });
    return pause();
  });
}

/** Follows all the rows of a series. `acceptedAfter` is an episode that no row yet tells of. */
export async function followWhole(
  episodes: Episodes,
  rows: StoredRow[],
  task: Task,
  acceptedAfter: number = Infinity,
): Promise<FollowedEpisodes> {
  if (!mayRecur(rows)) return { episodes };
  const next = rows.find(({ episode }) => episode > acceptedAfter);
  if (next) next.followsAcceptance = true;
  const follower = new RecordedChanges();
  await follow(follower, rows, task);
  if (!follower.hasRecurred) return { episodes };
  const isAccepted = !next && acceptedAfter < Infinity;
  const change = isAccepted || rows.at(-1)!.hasOwnMetric ? undefined : follower.change;
  return {
    episodes: follower.withMetric(episodes, rows, 0),
    followed: { follower, change, isAccepted },
  };
}

/**
 * Follows rows that come after the stored ones. A series that has stored no state, or whose state
 * cannot be read, first learns from its stored answers.
 */
export async function followAdded(
  store: Store,
  series: SeriesRecord,
  episodes: Episodes,
  rows: StoredRow[],
  task: Task,
): Promise<FollowedEpisodes> {
  const [first] = rows;
  if (!first) return { episodes };
  const learnt = await readLearnt(store, series.id, recordedLearningSchema);
  const { state, isUnreadable, isAccepted } = learnt;
  const from = isUnreadable ? 0 : series.length - LONGEST_WAIT;
  const records = state ? [] : answerRecords(store, series.id).filter(({ last }) => last > from);
  const follower = new RecordedChanges(state);
  await follow(follower, await readAnswers(store, records), task);
  if (isAccepted) first.followsAcceptance = true;
  const changeAt = await follow(follower, rows, task);
  if (!state && !follower.hasRecurred && records.length < BLOBS_READ_AGAIN) return { episodes };
  return {
    episodes: follower.withMetric(episodes, rows, series.length),
    followed: { follower, change: first.hasOwnMetric ? undefined : follower.change, changeAt },
  };
}

export function putFollowed(draft: Draft, seriesId: string, followed: Followed): void {
  writeLearnt(draft, seriesId, followed.follower.learning, { isAccepted: followed.isAccepted });
}
