/** Finds what a series shows beyond the thresholds, and words it for the report. */
import { dateChange, onsetAt } from '../core/change/dating';
import { endsChanged, scopeInWords, shareRight, type ShareRight } from '../core/check/unjudged';
import { asksSeveralPrompts, type Change } from '../core/formats/scoring/recorded-changes';
import type { ReadSeries } from '../core/formats/types';
import { formatUtc } from '../core/time';
import { withChanges } from './rules/changes';

export interface Unjudged {
  change?: Change;
  correct?: ShareRight;
  /** `isTrouble` is false for a note that only says what the check is about. */
  notes: { text: string; isTrouble: boolean }[];
}

function dated({ since, sentence }: Change, { answers, episodes }: ReadSeries): Change {
  const onset = asksSeveralPrompts(answers!.rows) ? onsetAt(episodes, since) : null;
  return { since, sentence: dateChange(sentence, onset, formatUtc) };
}

export async function findUnjudged(series: ReadSeries): Promise<Unjudged> {
  const { episodes, answers } = series;
  const [followed] = await withChanges([series]);
  const change = followed!.change && dated(followed!.change, series);
  const correct = shareRight(episodes);
  const notes: Unjudged['notes'] = [];
  if (change || endsChanged(episodes)) {
    const what = change?.sentence ?? 'answers_changed is 1 at the last episode.';
    notes.push({
      text: `Answers changed: ${what} This check does not judge a change. To fail on one, give --rules a rule on answers_changed == 1.`,
      isTrouble: true,
    });
  }
  if (answers || correct) {
    const isTrouble = correct !== undefined && correct.share < 1;
    notes.push({ text: scopeInWords(correct, episodes.length), isTrouble });
  }
  return { change, correct, notes };
}
