import { shareCorrect } from '../../agreement/correct';
import type { ScoringRequest } from '../../agreement/method';
import { METHODS, type OfflineMethodId } from '../../agreement/methods';
import { scorePairs, type PairScores } from '../../agreement/pairs';
import { missingColumn, type Episodes } from '../../episodes/columns';
import { ANSWERS_CHANGED, CORRECT } from '../../episodes/fields';
import { SHARE_NAMES, standingOf } from '../../episodes/shares';
import { measureAnswers, type Measured } from '../../probes/assessment';
import { usableAnswers, type ScoredSamples } from '../../probes/run';
import type { Sample } from '../../probes/sample';
import type { Progress, Task } from '../../task';
import { formatCount, plural } from '../../text';
import type { Pass } from '../pass';
import { quote, Refusal } from '../refusal';
import { INPUT_ROW } from '../shapes/recorded-rows';
import { DEFAULT_SERIES } from '../table/table';
import { samplesOf } from './recorded-samples';
import { computeSeries } from './scores';
import type { MeaningScorer, ReadSeries, RecordedAnswers } from '../types';

const DEFAULT_METHOD = 'answer';
const REPORTS = 100;

/** What the caller of an import lends to the scoring of its answers. */
export interface ScoringHelp {
  task: Task;
  pause: () => Promise<void>;
  scoreMeaning?: MeaningScorer;
}

/** What the user should hear about the rows that were scored. */
class Tally {
  private readonly counts = { rows: 0, single: 0, empty: 0, refused: 0, failed: 0, unassessed: 0 };
  private first?: { place: string; limit?: string };

  add(
    { samples, pairs }: ScoredSamples,
    { measurement: { ci }, metrics }: Measured,
    place: () => string,
  ): void {
    const { counts } = this;
    counts.rows++;
    if (samples.length === 1) counts.single++;
    for (const { status } of samples) if (status !== 'usable') counts[status]++;
    if (ci === undefined || standingOf({ ci, ...metrics }).band) return;
    counts.unassessed++;
    this.first ??= { place: place(), limit: pairs.limit };
  }

  explain(pass: Pass): void {
    const { rows, single, empty, refused, failed, unassessed } = this.counts;
    const { method } = pass.choices;
    if (single > 0)
      pass.warn(
        `No CI for ${plural(single, 'row')} with a single answer: a CI needs at least two.`,
      );
    if (empty > 0) pass.warn(`Left ${plural(empty, 'blank answer')} out of the scores.`);
    if (refused > 0) pass.warn(`Left ${plural(refused, 'refusal')} out of the scores.`);
    if (failed > 0) pass.warn(`Left ${plural(failed, 'failed request')} out of the scores.`);
    if (this.first) {
      const { place, limit = 'The meaning model could not settle it.' } = this.first;
      const finding = `Not assessed in ${formatCount(unassessed)} of ${plural(rows, 'episode')}, first at ${place}: the CI rests on wording, which cannot tell a paraphrase from a contradiction. Neither an alert nor its absence can be trusted there.`;
      if (method === 'meaning') pass.warn(`${finding} ${limit} Read those answers yourself.`);
      else pass.warn(`${finding} Compare the answers by meaning.`, 'method');
    }
    if (!method && single < rows)
      pass.guess(
        'method',
        `Answers were compared by the method "${METHODS[DEFAULT_METHOD].label}"`,
      );
  }
}

async function pairsBy(
  method: OfflineMethodId,
  request: ScoringRequest,
  { task, scoreMeaning }: ScoringHelp,
): Promise<PairScores> {
  if (method !== 'meaning')
    return scorePairs(method, request.answers, request.prompt, request.fields);
  if (!scoreMeaning) throw new Refusal('The method meaning needs its model.', 'method');
  const pairs = await scoreMeaning(request, task);
  // Episodes are stored for good, so a model that failed must not leave some scored by wording.
  if (pairs.problem) throw new Refusal(pairs.problem, 'method');
  return pairs;
}

function measure(row: RecordedAnswers, samples: Sample[], pairs: PairScores): Measured {
  const context = { ...row.origin?.settings, messages: row.messages };
  const correct = shareCorrect(
    usableAnswers(samples),
    row.expected,
    row.prompt,
    row.fields,
    context,
  );
  const measured = measureAnswers({ samples, pairs }, correct);
  // A row of one answer was never meant to be compared, so its lack of a CI is no fault.
  return samples.length < 2 ? { ...measured, measurement: {} } : measured;
}

/** A column of the input keeps its name and its values, since the user's rules may read it. */
function warnOfKept(pass: Pass, name: string): void {
  pass.warn(`The column ${quote(name)} was kept. Rename it to get Waver's metric of that name.`);
}

function addMetrics(pass: Pass, { columns, length }: Episodes, measured: Measured[]): void {
  for (const name of [CORRECT, ...SHARE_NAMES] as const) {
    if (!measured.some(({ metrics }) => metrics[name] !== undefined)) continue;
    if (columns.has(name)) {
      warnOfKept(pass, name);
      continue;
    }
    const column = missingColumn(name, length);
    measured.forEach(({ metrics }, index) => (column[index] = metrics[name] ?? NaN));
    columns.set(name, column);
  }
}

/** Makes an episode of each row. The series in `unscored` say only which rows belong to them. */
export async function scoreRecorded(
  pass: Pass,
  unscored: readonly ReadSeries[],
  inputRows: readonly RecordedAnswers[],
  help: ScoringHelp,
): Promise<ReadSeries[]> {
  const { method = DEFAULT_METHOD } = pass.choices;
  const { signal, report } = help.task;
  const total = unscored.reduce((sum, { episodes }) => sum + episodes.length, 0);
  const rowsPerReport = method === 'meaning' ? 1 : Math.ceil(total / REPORTS);
  const tally = new Tally();
  const scored: ReadSeries[] = [];
  let done = 0;
  const label = (): string =>
    method === 'meaning'
      ? `Checking meaning, row ${formatCount(done + 1)} of ${formatCount(total)}`
      : 'Scoring';
  const advance = (shareOfRow: number = 0): void =>
    report({ label: label(), fraction: (done + shareOfRow) / total });
  const rowHelp = {
    ...help,
    task: { signal, report: ({ fraction }: Progress) => advance(fraction) },
  };
  for (const { name, episodes } of unscored) {
    const rows = Array.from(episodes.columns.get(INPUT_ROW)!, (index) => inputRows[index]!);
    const ofSeries = name === DEFAULT_SERIES ? '' : ` of ${quote(name)}`;
    const measured: Measured[] = [];
    for (const [index, row] of rows.entries()) {
      if (done % rowsPerReport === 0) advance();
      await help.pause();
      signal.throwIfAborted();
      const samples = samplesOf(row);
      const request = { answers: usableAnswers(samples), prompt: row.prompt, fields: row.fields };
      const pairs = await pairsBy(method, request, rowHelp);
      if (method === 'meaning') rows[index] = { ...row, pairs };
      measured.push(measure(row, samples, pairs));
      tally.add({ samples, pairs }, measured[index]!, () => `episode ${index + 1}${ofSeries}`);
      done++;
    }
    const series = computeSeries(pass, name, episodes, (index) => measured[index]!.measurement);
    series.episodes.columns.delete(INPUT_ROW);
    addMetrics(pass, series.episodes, measured);
    if (episodes.columns.has(ANSWERS_CHANGED)) {
      warnOfKept(pass, ANSWERS_CHANGED);
      for (const row of rows) row.hasOwnMetric = true;
    }
    scored.push({ ...series, answers: { method, rows } });
  }
  tally.explain(pass);
  return scored;
}
