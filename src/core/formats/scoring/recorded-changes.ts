/** Follows a series of recorded answers with the change detector, a row at a time. */
import {
  ChangeDetector,
  endOfChange,
  MOST_PROMPTS,
  type ChangeState,
  type Observation,
} from '../../change';
import { missingColumn, type Episodes } from '../../episodes/columns';
import { ANSWERS_CHANGED } from '../../episodes/fields';
import { digest, promptTitle } from '../../probes/identity';
import { usableAnswers } from '../../probes/run';
import { formatCount, plural } from '../../text';
import { quote } from '../refusal';
import { DEFAULT_SERIES } from '../table/table';
import type { RecordedAnswers } from '../types';
import { samplesOf } from './recorded-samples';
import { WaitingPrompts, type WaitingState } from './waiting-prompts';

const TITLE_LENGTH = 50;

export interface Change {
  since: number;
  sentence: string;
}

/** Gives the sentence for an episode whose answers are changed, or at which a change ended. */
export type ChangeAt = (episode: number) => string | undefined;

/** What a series of recorded answers has learnt. It is plain data of a bounded size. */
export interface RecordedLearning extends ChangeState {
  waiting: WaitingState;
  /** The sentence that changed episodes get, and the episode at which it is worked out anew. */
  told?: { sentence: string; until: number };
}

export interface NumberedRow extends RecordedAnswers {
  episode: number;
  /** Whether the user accepted a change just before this row. */
  followsAcceptance?: true;
  /** What had changed by this row. It is present where the row's `answers_changed` is 1. */
  change?: string;
}

export function numberRows(rows: readonly RecordedAnswers[], before: number): NumberedRow[] {
  return rows.map((row, index) => ({ ...row, episode: before + index + 1 }));
}

/** The key by which the detector knows a row's prompt. */
export function promptKeyOf({ prompt, messages }: RecordedAnswers): string {
  return digest([prompt, messages]);
}

export function asksSeveralPrompts(rows: readonly RecordedAnswers[]): boolean {
  const first = rows[0] && promptKeyOf(rows[0]);
  return rows.some((row) => promptKeyOf(row) !== first);
}

export function observationOf(row: RecordedAnswers): Observation {
  const { prompt, fields } = row;
  const key = promptKeyOf(row);
  const answers = usableAnswers(samplesOf(row));
  return { key, title: promptTitle(row, TITLE_LENGTH), prompt, fields, answers };
}

/** Whether any prompt may be asked twice. This costs far less than following the rows. */
export function mayRecur(rows: readonly RecordedAnswers[]): boolean {
  const seen = new Set<string>();
  return rows.some(
    ({ prompt, hasNoPrompt }) => !hasNoPrompt && seen.size === seen.add(prompt).size,
  );
}

export class RecordedChanges {
  readonly #detector: ChangeDetector;
  readonly #waiting: WaitingPrompts;
  #told: RecordedLearning['told'];
  #hasRecurred: boolean;

  /** The follower takes `learning` over and changes it. */
  constructor(learning?: RecordedLearning) {
    this.#detector = new ChangeDetector(learning);
    this.#waiting = new WaitingPrompts(learning?.waiting);
    this.#told = learning?.told;
    this.#hasRecurred = Boolean(learning?.prompts.length);
  }

  get learning(): RecordedLearning {
    return { ...this.#detector.state, waiting: this.#waiting.state, told: this.#told };
  }

  /** Until a prompt has recurred nothing has been compared, and the series has no metric. */
  get hasRecurred(): boolean {
    return this.#hasRecurred;
  }

  get change(): Change | undefined {
    const change = this.#describe();
    return change && { since: change.since, sentence: change.sentence };
  }

  accept(): void {
    this.#detector.accept();
    this.#told = undefined;
  }

  /** Takes in rows in the order of their episodes, and sets the `change` of each. */
  async follow(rows: readonly NumberedRow[], pause?: (done: number) => unknown): Promise<ChangeAt> {
    const sentences = new Map<number, string>();
    for (const [index, row] of rows.entries()) {
      if (pause) await pause(index);
      const ending = this.#told && endOfChange(row.followsAcceptance ?? false);
      if (row.followsAcceptance) this.accept();
      if (row.hasOwnMetric) continue;
      this.#observe(row);
      const sentence = this.#sentenceAt(row.episode);
      if (sentence) row.change = sentence;
      else delete row.change;
      const news = sentence ?? ending;
      if (news) sentences.set(row.episode, news);
    }
    return (episode) => sentences.get(episode);
  }

  /** Gives `episodes`, which follow `before` others, the metric for rows that were followed. */
  withMetric(episodes: Episodes, rows: readonly NumberedRow[], before: number): Episodes {
    const followed = rows.filter(({ hasOwnMetric }) => !hasOwnMetric);
    if (!this.#hasRecurred || followed.length === 0) return episodes;
    const { length, columns } = episodes;
    const column = columns.get(ANSWERS_CHANGED)?.slice() ?? missingColumn(ANSWERS_CHANGED, length);
    for (const { episode, change } of followed) column[episode - before - 1] = change ? 1 : 0;
    return { length, columns: new Map(columns).set(ANSWERS_CHANGED, column) };
  }

  /** Says where a 0 does not mean that the answers were found unchanged. */
  warningsFor(series: string): string[] {
    const { prompts } = this.#detector.state;
    const metric = ANSWERS_CHANGED + (series === DEFAULT_SERIES ? '' : ` of ${quote(series)}`);
    const blind = prompts.filter(({ isUnassessed }) => isUnassessed);
    const warnings: string[] = [];
    if (blind.length > 0) {
      warnings.push(
        `${metric} may miss a change in ${formatCount(blind.length)} of ${plural(prompts.length, 'recurring prompt')}, such as ${quote(blind[0]!.title)}: the latest answers are worded too differently to be compared with the earlier ones.`,
      );
    }
    if (prompts.length >= MOST_PROMPTS)
      warnings.push(`${metric} follows only ${plural(MOST_PROMPTS, 'recurring prompt')}.`);
    return warnings;
  }

  /**
   * A prompt joins the detector only when it recurs, with its first answers as the usual ones. A
   * log's one-off prompts so cost little, and cannot take the places of those that matter.
   */
  #observe(row: NumberedRow): void {
    const { episode, hasNoPrompt } = row;
    if (hasNoPrompt) return;
    const observation = observationOf(row);
    const { key } = observation;
    if (observation.answers.length === 0) return;
    if (!this.#detector.has(key)) {
      const first = this.#waiting.take(key);
      if (!first) return this.#waiting.add({ key, episode, answers: [...observation.answers] });
      observation.baseline = { id: 'first', answers: first.answers };
      this.#hasRecurred = true;
    }
    this.#detector.observe(episode, [observation]);
  }

  #describe(): (Change & { prompts: number }) | undefined {
    const change = this.#detector.describe('episode');
    if (!change) return undefined;
    const { since, prompts } = change;
    const { title, movement } = prompts[0]!;
    // The detector names no prompt where it knows only one, but the series may have others.
    const isUnnamed =
      prompts.length === 1 && !this.#waiting.isEmpty && this.#detector.state.prompts.length === 1;
    const named = `Since episode ${formatCount(since)}, for “${title}”, ${movement}.`;
    return { since, sentence: isUnnamed ? named : change.sentence, prompts: prompts.length };
  }

  /** A sentence costs work for each changed prompt, so it serves for as many episodes. */
  #sentenceAt(episode: number): string | undefined {
    if (!this.#detector.isChanged) return (this.#told = undefined);
    if (!this.#told || episode >= this.#told.until) {
      const { sentence, prompts } = this.#describe()!;
      this.#told = { sentence, until: episode + prompts };
    }
    return this.#told.sentence;
  }
}
