/**
 * Earlier releases gave a band to runs that rest on wording or on a few usable samples, and kept the
 * doubt only in the run's blob. This step copies it to every place that shows a band.
 */
import { z } from 'zod';
import { bandOf } from '../../../core/episodes/bands';
import { missingColumn } from '../../../core/episodes/columns';
import { inWritingOrder } from '../../../core/episodes/fields';
import { pairSharesOf, worstOf } from '../../../core/probes/run';
import type { Backend } from '../backend';
import { isChunk } from '../chunks';
import { BLOB, recordKey } from '../layout';
import { pairScoresSchema, type RunRecord } from '../records/runs';
import type { SeriesRecord } from '../records/series';
import type { OnMigration } from './migrate';
import { recordsOf } from './records-of';

const RUNS_A_STEP = 200;
/** The share of this step's time that goes into the runs. The series take most of the rest. */
const RUNS_SHARE = 0.7;

const pairsOfBlob = z.object({ pairs: pairScoresSchema });

type Finding = Pick<RunRecord, 'seriesId' | 'episode' | 'ci' | 'unassessed' | 'conflict'>;

/** Returns the record as it should read, as far as the record itself tells. */
function qualified(run: RunRecord): RunRecord {
  if (run.ci !== undefined && run.usable * 2 < run.samples)
    return { ...run, ci: undefined, correct: undefined, drift: undefined, ghostStreak: undefined };
  // A run that grew used to keep the ghost streak of its episode, whatever its new score.
  return run.ghostStreak && bandOf(run.ci ?? 0).id !== 'stable' ? { ...run, ghostStreak: 0 } : run;
}

/** Only a run whose answers differ may rest on wording, so only its blob is read. */
async function withUnassessed(backend: Backend, runs: RunRecord[]): Promise<RunRecord[]> {
  const doubted = runs.filter(
    ({ method, ci, unassessed }) => method === 'answer' && ci && unassessed === undefined,
  );
  const blobs = doubted.length > 0 ? await backend.read(doubted.map(({ id }) => BLOB + id)) : [];
  const blobOf = new Map(doubted.map((run, index) => [run, blobs[index]]));
  return runs.map((run) => {
    const pairs = pairsOfBlob.safeParse(blobOf.get(run)).data?.pairs;
    return pairs?.byWording ? { ...run, unassessed: pairSharesOf(pairs).unassessed } : run;
  });
}

async function qualifyRuns(backend: Backend, report: OnMigration): Promise<Map<string, Finding>> {
  const total = await backend.count(recordKey('runs'));
  const findings = new Map<string, Finding>();
  const waiting: RunRecord[] = [];
  const flush = async (): Promise<void> => {
    const stored = waiting.splice(0);
    const writes = new Map<string, unknown>();
    for (const [index, run] of (await withUnassessed(backend, stored.map(qualified))).entries()) {
      const { seriesId, episode, ci, unassessed, conflict } = run;
      findings.set(run.id, { seriesId, episode, ci, unassessed, conflict });
      if (run !== stored[index]) writes.set(recordKey('runs', run.id), run);
    }
    if (writes.size > 0) await backend.write(writes);
    report(findings.size / (total || 1));
  };
  for await (const run of recordsOf(backend, 'runs'))
    if (waiting.push(run) === RUNS_A_STEP) await flush();
  await flush();
  return findings;
}

/** Gives episodes the metric `unassessed`. No value that an episode has is changed. */
async function qualifySeries(
  backend: Backend,
  series: SeriesRecord,
  byEpisode: ReadonlyMap<number, Finding>,
): Promise<void> {
  const writes = new Map<string, unknown>();
  let first = 1;
  for (const { id, length } of series.chunks) {
    const shares = missingColumn('unassessed', length).map(
      (missing, index) => byEpisode.get(first + index)?.unassessed ?? missing,
    );
    first += length;
    if (!shares.some((share) => share > 0)) continue;
    const [chunk] = await backend.read([BLOB + id]);
    if (!isChunk(chunk, length) || chunk.columns.has('unassessed')) continue;
    writes.set(BLOB + id, { length, columns: new Map(chunk.columns).set('unassessed', shares) });
  }
  const last = byEpisode.get(series.length);
  const isFault = last !== undefined && last.ci === undefined && !series.latest.fault;
  if (writes.size === 0 && !isFault) return;
  const columns = inWritingOrder([...series.columns, ...(writes.size > 0 ? ['unassessed'] : [])]);
  const latest = isFault
    ? { fault: true, ghost: false }
    : { unassessed: last?.unassessed, ...series.latest };
  await backend.write(writes.set(recordKey('series', series.id), { ...series, columns, latest }));
}

export async function qualifyVerdicts(backend: Backend, report: OnMigration): Promise<void> {
  const findings = await qualifyRuns(backend, (fraction) => report(fraction * RUNS_SHARE));
  const bySeries = new Map<string, Map<number, Finding>>();
  const place = (finding: Finding): void => {
    const byEpisode = bySeries.get(finding.seriesId) ?? new Map<number, Finding>();
    bySeries.set(finding.seriesId, byEpisode.set(finding.episode, finding));
  };
  findings.forEach(place);

  const findingsOf = (ids: string[]): Finding[] => ids.flatMap((id) => findings.get(id) ?? []);
  const cellsOf = new Map<string, string[]>();
  for await (const { id, models } of recordsOf(backend, 'suiteRuns')) {
    cellsOf.set(
      id,
      models.flatMap(({ runIds }) => runIds),
    );
    for (const model of models) {
      const scored = findingsOf(model.runIds).filter(({ ci }) => ci !== undefined);
      const sum = scored.reduce((total, { unassessed = 0 }) => total + unassessed, 0);
      if (model.place && sum > 0)
        place({ ...scored[0]!, ...model.place, unassessed: sum / scored.length });
    }
  }
  let done = 0;
  for await (const series of recordsOf(backend, 'series')) {
    const byEpisode = bySeries.get(series.id);
    if (!byEpisode) continue;
    await qualifySeries(backend, series, byEpisode);
    report(RUNS_SHARE + ((1 - RUNS_SHARE) * ++done) / bySeries.size);
  }
  for await (const monitor of recordsOf(backend, 'monitors')) {
    const { last } = monitor;
    if (!last?.id || last.ci === undefined) continue;
    const runs = findingsOf(cellsOf.get(last.id) ?? [last.id]);
    if (!runs.some(({ ci, unassessed }) => ci === undefined || unassessed)) continue;
    const record = { ...monitor, last: { ...last, ...worstOf(runs) } };
    await backend.write(new Map([[recordKey('monitors', monitor.id), record]]));
  }
}
