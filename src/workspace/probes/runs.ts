import { fromRows, type Episode } from '../../core/episodes/columns';
import { FIELD_NAMES, TIME } from '../../core/episodes/fields';
import { carryAfter, nextEpisode, type Measurement } from '../../core/episodes/from-scores';
import { restsOnWording } from '../../core/episodes/shares';
import { correctOf, departedIn, isGhostly, measureAnswers } from '../../core/probes/assessment';
import type { Endpoint } from '../../core/probes/endpoint';
import { datasetIdOf, endpointLabel, promptTitle, seriesIdOf } from '../../core/probes/identity';
import { measureRun, runMetrics, sharesOf, usableAnswers, type Run } from '../../core/probes/run';
import type { Sample } from '../../core/probes/sample';
import { followServed, SERVED_SEPARATOR, type Served } from '../../core/probes/served-changes';
import { wordingEffect } from '../../core/probes/wordings';
import { freeName, shorten } from '../../core/text';
import { appendEpisodes, emptySeries } from '../../io/storage/chunks';
import type { Draft } from '../../io/storage/draft';
import { runBlobSchema, type RunRecord } from '../../io/storage/records/runs';
import type { SeriesRecord } from '../../io/storage/records/series';
import type { Store } from '../../io/storage/store';
import { evaluateLive, type Arrival } from '../alerts';
import { followProbe, type RelatedRun } from '../changes';
import { isLive, withLiveness } from '../rules';
import { driftAtHand } from './drift';
import type { Workspace } from '../workspace';
import { nameOfNewSeries } from './series-prompts';

const PROMPT_START = 300;
const ANSWER_START = 100;
const ANSWERS_LISTED = 5;

/** The series with that id, or else a new one in the endpoint's dataset. */
export function probeSeries(
  { store, now }: Workspace,
  draft: Draft,
  endpoint: Endpoint,
  { id, name }: { id: string; name: string },
  suiteSeriesId?: string,
): SeriesRecord {
  const existing = store.get('series', id);
  if (existing) return withLiveness(store, existing, suiteSeriesId);
  const datasetId = datasetIdOf(endpoint);
  if (!store.get('datasets', datasetId)) {
    draft.put('datasets', {
      id: datasetId,
      name: freeName(
        endpointLabel(endpoint),
        store.all('datasets').map((dataset) => dataset.name),
      ),
      origin: 'probe',
      createdAt: now(),
    });
  }
  const siblings = [...store.all('series'), ...draft.written('series')].filter(
    (series) => series.datasetId === datasetId,
  );
  const series = emptySeries({
    id,
    datasetId,
    name: freeName(
      name,
      siblings.map((sibling) => sibling.name),
    ),
    position: siblings.reduce((next, { position }) => Math.max(next, position + 1), 0),
    computed: FIELD_NAMES,
  });
  return withLiveness(store, series, suiteSeriesId);
}

function servedIn(samples: readonly Sample[]): Served {
  const distinct = (name: keyof Served): string | undefined =>
    [...new Set(samples.flatMap((sample) => sample[name] || []))].sort().join(SERVED_SEPARATOR) ||
    undefined;
  return { servedModel: distinct('servedModel'), fingerprint: distinct('fingerprint') };
}

function answerStarts({ samples }: Run): string[] {
  const starts = usableAnswers(samples).map((answer) => shorten(answer, ANSWER_START));
  return [...new Set(starts)].slice(0, ANSWERS_LISTED);
}

/** Writes a run and its row of the history. `place` is its episode, which this leaves alone. */
function putRun(
  draft: Draft,
  run: Run,
  place: Pick<RunRecord, 'seriesId' | 'episode' | 'ghostStreak' | 'servedChange'>,
): RunRecord {
  const answers = usableAnswers(run.samples);
  const correct = correctOf(run);
  const { unassessed, conflict } = sharesOf(run);
  const record: RunRecord = {
    ...place,
    id: run.id,
    time: run.time,
    endpointName: run.endpoint.name,
    model: run.endpoint.model,
    variant: run.variant,
    method: run.pairs.method,
    promptStart: promptTitle(run.settings, PROMPT_START),
    answerStarts: answerStarts(run),
    samples: run.samples.length,
    usable: answers.length,
    ci: measureRun(run).ci,
    unassessed,
    conflict,
    correct,
    drift: run.drift?.value,
    driftByWording: run.drift && restsOnWording(run.drift),
    wording: wordingEffect(run)?.verdict,
    // A run that has grown may no longer be the ghost that its episode was.
    ghostStreak:
      place.ghostStreak && (isGhostly(run, correct, departedIn(run.drift)) ? place.ghostStreak : 0),
    ...servedIn(run.samples),
  };
  draft.put('runs', record);
  draft.putBlob(run.id, runBlobSchema.parse(run));
  return record;
}

/** Replaces a stored run by the same with more answers or other scores. Its episode stays as it is. */
export async function replaceRun(
  store: Store,
  draft: Draft,
  run: Run,
  stored: RunRecord,
): Promise<{ run: Run; record: RunRecord }> {
  if (run.samples.length < stored.samples)
    throw new Error('The stored run has more samples by now, so it was kept.');
  // A run that was once the baseline may have been pruned since.
  const baseline = run.drift && (await store.history.get('runs', run.drift.baselineId));
  const drift = baseline ? await driftAtHand(store, baseline.id, run) : run.drift;
  const changed = { ...run, time: stored.time, drift };
  return { run: changed, record: putRun(draft, changed, stored) };
}

/** Adds one measured episode to a probed series. A transaction may call this once for each series. */
export async function addMeasurement(
  workspace: Workspace,
  draft: Draft,
  series: SeriesRecord,
  measured: { time: number; measurement: Measurement; metrics: Episode } & Pick<
    Arrival,
    'answers' | 'error' | 'changeAt' | 'suiteRunId' | 'suiteSeriesId'
  >,
): Promise<{ number: number; time: number; episode: Episode }> {
  const { store, cache } = workspace;
  // A series that an earlier release stored has no carry yet, and is read whole this once.
  const before = series.carry ?? carryAfter((await cache.loadEnd(series.id, () => false)).episodes);
  // A clock that was set back must not put the series out of order.
  const time = Math.max(measured.time, series.times?.last ?? -Infinity);
  const { episode } = nextEpisode(before, measured.measurement);
  const added = fromRows([{ [TIME]: time, ...episode, ...measured.metrics }]);
  const carry = carryAfter(added, before);
  const { length } = await appendEpisodes(store, draft, { ...series, carry }, added);
  const { answers, error, changeAt, suiteRunId, suiteSeriesId } = measured;
  if (isLive(store, series))
    await evaluateLive(workspace, draft, [
      { series, added, answers, error, changeAt, suiteRunId, suiteSeriesId },
    ]);
  return { number: length, time, episode };
}

/** The suite run of which a run is a cell. */
export interface InSuite {
  runId: string;
  /** The suite's own series on the run's endpoint. */
  seriesId: string;
  prompts: number;
}

/** Adds a run, compared with its series' baseline, and its episode to one transaction. */
export async function addRun(
  workspace: Workspace,
  draft: Draft,
  { relations, ...taken }: RelatedRun,
  suite?: InSuite,
): Promise<{ run: Run; record: RunRecord }> {
  const { store } = workspace;
  const seriesId = seriesIdOf(taken);
  const name = store.get('series', seriesId)?.name ?? (await nameOfNewSeries(store, draft, taken));
  const series = probeSeries(
    workspace,
    draft,
    taken.endpoint,
    { id: seriesId, name },
    suite?.seriesId,
  );
  const pinned = store.get('baselines', seriesId);
  const drift = pinned && (await driftAtHand(store, pinned.runId, taken));
  const { measurement, metrics } = measureAnswers(taken, correctOf(taken), departedIn(drift));
  const { correct, ...shares } = metrics;
  const { served, change } = followServed(series.served ?? {}, servedIn(taken.samples));
  const followed = await followProbe(store, draft, series, { ...taken, relations }, suite?.prompts);
  const { number, time, episode } = await addMeasurement(
    workspace,
    draft,
    { ...series, served, change: followed.change },
    {
      time: taken.time,
      measurement,
      metrics: {
        ...runMetrics(taken.samples),
        correct,
        drift: drift?.value,
        ...shares,
        ...followed.metrics,
      },
      changeAt: followed.changeAt,
      answers: answerStarts(taken),
      suiteRunId: suite?.runId,
      suiteSeriesId: suite?.seriesId,
      error: measurement.fault && taken.samples.find(({ error }) => error)?.error,
    },
  );
  const run = { ...taken, time, drift };
  const ghostStreak = episode.ghost_suspect_streak as number | undefined;
  const place = { seriesId, episode: number, ghostStreak, servedChange: change };
  return { run, record: putRun(draft, run, place) };
}
