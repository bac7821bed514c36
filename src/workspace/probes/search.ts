import { answerOf } from '../../core/agreement/tool-calls';
import { promptOf } from '../../core/probes/request';
import { shorten, wordPatterns } from '../../core/text';
import { runBlobSchema, type RunRecord } from '../../io/storage/records/runs';
import type { ProbeSettings } from '../../core/probes/settings';
import type { SeriesRecord } from '../../io/storage/records/series';
import type { Store } from '../../io/storage/store';
import { Memo } from '../memo';
import { settingsOfSeries } from './series-prompts';

const RUNS_A_STEP = 200;
const EXCERPT = { before: 24, length: 160 };

export interface FoundRun extends RunRecord {
  /** The text around a word that was found only beyond what the record holds. */
  excerpt?: string;
}

export interface SearchStep {
  /** The runs that have every word, newest first. */
  found: FoundRun[];
  /** How many runs this step looked through. */
  searched: number;
  /** The cursor for the next step. It is absent once the oldest run has been searched. */
  next?: string;
}

function summaryOf({ promptStart, model, endpointName, method, answerStarts }: RunRecord): string {
  return [promptStart, model, endpointName, method, ...answerStarts].join('\n');
}

function askedIn({ prompt, system, messages = [] }: ProbeSettings): string[] {
  return [prompt, system, ...messages.map((message) => promptOf([message]))];
}

/** A damaged run has no text, and is then found by its record alone. */
function textOf(blob: unknown): string {
  const run = runBlobSchema.safeParse(blob).data;
  if (!run) return '';
  const answered = run.samples.flatMap((sample) => [sample.text, answerOf(sample)]);
  return [...new Set([...askedIn(run.settings), ...answered])].join('\n');
}

/** An excerpt stays within one line, so that it does not run from one answer into the next. */
function excerptOf(text: string, pattern: RegExp): string {
  const line = text.split('\n').find((each) => pattern.test(each)) ?? '';
  const from = Math.max(0, line.search(pattern) - EXCERPT.before);
  return `${from > 0 ? '…' : ''}${shorten(line.slice(from), EXCERPT.length)}`;
}

/**
 * Searches the whole prompts and answers of the next few runs, going back in time. The page asks
 * step by step, so it can show what has been found, stop, and go on later.
 */
export async function searchRuns(
  store: Store,
  search: string,
  after?: string,
): Promise<SearchStep> {
  const patterns = wordPatterns(search);
  const lookup = { backwards: true, limit: RUNS_A_STEP, after };
  const { records, next } = await store.history.batch('runs', 'time', lookup);
  const blobs = await store.readBlobs(records.map(({ id }) => id));
  const found = records.flatMap((record, index): FoundRun[] => {
    const summary = summaryOf(record);
    const beyond = patterns.filter((pattern) => !pattern.test(summary));
    if (!beyond[0]) return [record];
    const text = textOf(blobs[index]);
    if (!beyond.every((pattern) => pattern.test(text))) return [];
    return [{ ...record, excerpt: excerptOf(text, beyond[0]) }];
  });
  return { found, searched: records.length, next };
}

/** The series that a search found, each with an excerpt if a word stands only in its prompt. */
export type FoundSeries = Map<string, string | undefined>;

// A search runs at every key, so a series' prompt is read only once for each of its records.
const prompts = new Memo<Promise<string>>();

function wholePromptOf(store: Store, series: SeriesRecord): Promise<string> {
  return prompts.awaited(series, [], async () => {
    const settings = await settingsOfSeries(store, series);
    return settings ? askedIn(settings).join('\n') : '';
  });
}

/** Finds the series that have every word in their name, their dataset's name or their whole prompt. */
export async function searchSeries(store: Store, search: string): Promise<FoundSeries> {
  const patterns = wordPatterns(search);
  const found: FoundSeries = new Map();
  const look = async (series: SeriesRecord): Promise<void> => {
    const dataset = store.get('datasets', series.datasetId);
    const beyond = patterns.filter((pattern) => !pattern.test(`${dataset?.name}\n${series.name}`));
    const text = beyond[0] && dataset?.origin === 'probe' ? await wholePromptOf(store, series) : '';
    if (beyond.every((pattern) => pattern.test(text)))
      found.set(series.id, beyond[0] && excerptOf(text, beyond[0]));
  };
  await Promise.all(store.all('series').map(look));
  return found;
}
