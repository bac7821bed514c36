import { fromRows, latestValue } from '../core/episodes/columns';
import { FIELD_NAMES, TIME } from '../core/episodes/fields';
import { carryAfter, nextEpisode } from '../core/episodes/from-scores';
import { datasetIdOf, endpointLabel, seriesIdOf, seriesName } from '../core/probes/identity';
import { measureRun, runMetrics, usableAnswers, type Run } from '../core/probes/run';
import { shorten } from '../core/text';
import { appendEpisodes, emptySeries } from '../io/storage/chunks';
import type { Draft } from '../io/storage/draft';
import { runBlobSchema, type RunRecord } from '../io/storage/records/runs';
import type { SeriesRecord } from '../io/storage/records/series';
import type { Store } from '../io/storage/store';
import type { Workspace } from './workspace';

const PROMPT_START = 300;
const ANSWER_START = 100;
const ANSWERS_LISTED = 5;

function startSeries(store: Store, draft: Draft, id: string, run: Run): SeriesRecord {
  const datasetId = datasetIdOf(run.endpoint);
  if (!store.get('datasets', datasetId)) {
    const name = endpointLabel(run.endpoint);
    draft.put('datasets', { id: datasetId, name, origin: 'probe', createdAt: run.time });
  }
  const siblings = store.all('series').filter((series) => series.datasetId === datasetId);
  return emptySeries({
    id,
    datasetId,
    name: seriesName(run.settings, new Set(siblings.map(({ name }) => name))),
    position: siblings.reduce((next, { position }) => Math.max(next, position + 1), 0),
    computed: FIELD_NAMES,
  });
}

/** Adds a run, its row of the history and its episode to one transaction. */
export async function addRun(
  { store, cache }: Workspace,
  draft: Draft,
  run: Run,
): Promise<RunRecord> {
  const seriesId = seriesIdOf(run);
  const existing = store.get('series', seriesId);
  const series = existing ?? startSeries(store, draft, seriesId, run);
  const before = existing ? await cache.load(seriesId) : fromRows([]);
  // A clock that was set back must not put the series out of order.
  const time = Math.max(run.time, latestValue(before, TIME) ?? -Infinity);
  const measurement = measureRun(run);
  const { episode } = nextEpisode(carryAfter(before), measurement);
  const added = fromRows([{ [TIME]: time, ...episode, ...runMetrics(run.samples) }]);
  const { length } = await appendEpisodes(store, draft, series, added);

  const answers = usableAnswers(run.samples);
  const starts = new Set(answers.map((answer) => shorten(answer, ANSWER_START)));
  const record: RunRecord = {
    id: run.id,
    seriesId,
    episode: length,
    time,
    endpointName: run.endpoint.name,
    model: run.endpoint.model,
    method: run.pairs.method,
    promptStart: shorten(run.settings.prompt, PROMPT_START),
    answerStarts: [...starts].slice(0, ANSWERS_LISTED),
    samples: run.samples.length,
    usable: answers.length,
    ci: measurement.ci,
  };
  draft.put('runs', record);
  draft.putBlob(run.id, runBlobSchema.parse({ ...run, time }));
  return record;
}

export async function readRun(store: Store, id: string): Promise<Run> {
  const [blob] = await store.readBlobs([id]);
  const run = runBlobSchema.safeParse(blob).data;
  if (!run) throw new Error('This run cannot be read from storage. It was left as it is.');
  return run;
}
