/** Gives recorded answers the metric `answers_changed`, in one run or from run to run. */
import { endOfChange } from '../../core/change';
import type { Episodes } from '../../core/episodes/columns';
import { ANSWERS_CHANGED } from '../../core/episodes/fields';
import {
  mayRecur,
  numberRows,
  RecordedChanges,
  type Change,
  type ChangeAt,
  type NumberedRow,
} from '../../core/formats/scoring/recorded-changes';
import type { ReadSeries } from '../../core/formats/types';
import { warn, type Terminal } from '../terminal';

/** What this run has to tell of the changes in a series. */
export interface ChangeNews {
  /** The change that stands at the last episode. */
  change?: Change;
  changeAt?: ChangeAt;
  /** The change that this run accepted. */
  accepted?: Change;
}

/** Follows each series from its first row, for a run that has no state. Only `terminal` is warned. */
export async function withChanges(
  input: ReadSeries[],
  terminal?: Terminal,
): Promise<(ReadSeries & ChangeNews)[]> {
  const followed: (ReadSeries & ChangeNews)[] = [];
  for (const series of input) {
    if (!series.answers || !mayRecur(series.answers.rows)) {
      followed.push(series);
      continue;
    }
    const follower = new RecordedChanges();
    const rows = numberRows(series.answers.rows, 0);
    const changeAt = await follower.follow(rows);
    if (terminal) for (const warning of follower.warningsFor(series.name)) warn(terminal, warning);
    const episodes = follower.withMetric(series.episodes, rows, 0);
    followed.push({ ...series, episodes, change: follower.change, changeAt });
  }
  return followed;
}

/**
 * Follows the new `rows` of a stretch, which ends with their episodes. An acceptance covers the
 * change that earlier runs found, and any that stands after the new rows.
 */
export async function followOn(
  follower: RecordedChanges,
  { episodes: given, offset }: { episodes: Episodes; offset: number },
  rows: NumberedRow[],
  accepts: boolean,
): Promise<ChangeNews & { episodes: Episodes }> {
  const earlier = accepts ? follower.change : undefined;
  if (earlier && rows[0]) rows[0].followsAcceptance = true;
  const changeAt = await follower.follow(rows);
  const episodes = follower.withMetric(given, rows, offset);
  const { change } = follower;
  if (!accepts || !change) return { episodes, change, changeAt, accepted: earlier };
  follower.accept();
  episodes.columns.get(ANSWERS_CHANGED)?.fill(0, -1);
  const last = offset + episodes.length;
  return {
    episodes,
    accepted: change,
    changeAt: (episode) => (episode === last ? endOfChange(true) : changeAt(episode)),
  };
}
