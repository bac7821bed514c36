import { resultWriter } from '../../core/suite-file';
import type { Task } from '../../core/task';
import { freeName } from '../../core/text';
import type { Store } from '../../io/storage/store';
import { readRun } from '../probes';

export interface ExportedResults {
  file: Blob;
  /** When the suite run began. */
  time: number;
  /** The number of cells whose answers have been deleted since. */
  missing: number;
}

export async function exportResults(
  store: Store,
  suiteRunId: string,
  { signal, report }: Task,
): Promise<ExportedResults> {
  const record = await store.history.get('suiteRuns', suiteRunId);
  if (!record) throw new Error('The suite run has been deleted.');
  const { id: runId, time: startedAt, models } = record;
  const suite = store.get('suites', record.suiteId)?.name ?? '';
  const prompts = record.promptStarts.length;
  const lineOf = resultWriter();
  const lines: string[] = [];
  const labels: string[] = [];
  let missing = 0;
  for (const [column, { label, runIds }] of models.entries()) {
    // An earlier release could give two columns one label, and their rows would read as one model's.
    const model = freeName(label, labels);
    labels.push(model);
    for (const [index, id] of runIds.entries()) {
      signal.throwIfAborted();
      report({ label: 'Exporting', fraction: (column + index / prompts) / models.length });
      if (!id) continue;
      const place = { suite, model, runId, startedAt, index, prompts };
      if (await store.history.get('runs', id)) lines.push(lineOf(await readRun(store, id), place));
      else missing++;
    }
  }
  if (lines.length === 0) throw new Error('This suite run has no stored answers to export.');
  return { file: new Blob(lines, { type: 'application/jsonl' }), time: startedAt, missing };
}
