/**
 * Earlier releases gave a band to runs that rest on wording or on a few usable samples, and kept the
 * doubt only in the run's blob. This step copies it to every place that shows a band.
 */
import { bandOf } from '../../../core/episodes/bands';
import { missingColumn } from '../../../core/episodes/columns';
import { inWritingOrder } from '../../../core/episodes/fields';
import { sharesOf, worstOf } from '../../../core/probes/run';
import type { Backend } from '../backend';
import { isChunk } from '../chunks';
import { BLOB, recordKey } from '../layout';
import { runBlobSchema, type RunRecord } from '../records/runs';
import type { SeriesRecord } from '../records/series';
import { recordsOf } from './records-of';

const RUNS_A_STEP = 200;

type Finding = Pick<RunRecord, 'seriesId' | 'episode' | 'ci' | 'unassessed' | 'conflict'>;

/** Returns the record as it should read. Only a run whose answers differ needs its blob read. */
async function qualified(backend: Backend, run: RunRecord): Promise<RunRecord> {
  if (run.ci !== undefined && run.usable * 2 < run.samples)
    return { ...run, ci: undefined, correct: undefined, drift: undefined, ghostStreak: undefined };
  // A run that grew used to keep the ghost streak of its episode, whatever its new score.
  if (run.ghostStreak && bandOf(run.ci ?? 0).id !== 'stable')
    return qualified(backend, { ...run, ghostStreak: 0 });
  if (run.method !== 'answer' || !run.ci || run.unassessed !== undefined) return run;
  const blob = runBlobSchema.safeParse((await backend.read([BLOB + run.id]))[0]).data;
  return blob?.pairs.byWording ? { ...run, unassessed: sharesOf(blob).unassessed } : run;
}

async function qualifyRuns(backend: Backend): Promise<Map<string, Finding>> {
  const findings = new Map<string, Finding>();
  const waiting: RunRecord[] = [];
  const flush = async (): Promise<void> => {
    const writes = new Map<string, unknown>();
    const qualify = async (stored: RunRecord): Promise<void> => {
      const run = await qualified(backend, stored);
      const { seriesId, episode, ci, unassessed, conflict } = run;
      findings.set(run.id, { seriesId, episode, ci, unassessed, conflict });
      if (run !== stored) writes.set(recordKey('runs', run.id), run);
    };
    await Promise.all(waiting.splice(0).map(qualify));
    if (writes.size > 0) await backend.write(writes);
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

export async function qualifyVerdicts(backend: Backend): Promise<void> {
  const findings = await qualifyRuns(backend);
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
  for await (const series of recordsOf(backend, 'series')) {
    const byEpisode = bySeries.get(series.id);
    if (byEpisode) await qualifySeries(backend, series, byEpisode);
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
