import { unwatchedTask } from '../../src/core/task';
import { rowsOf } from './episodes';
import { startApi } from './workspace';

export const at = (day, hour = 0) => Date.UTC(2026, 2, day, hour);

/** A day's CSV with an episode an hour. `model` adds a column that names the series. */
export function dayCsv(day, values, model) {
  const rows = values.map(
    (ci, hour) => `${new Date(at(day, hour)).toISOString()},${ci}${model ? `,${model}` : ''}`,
  );
  return [`time,ci_out${model ? ',model' : ''}`, ...rows].join('\n');
}

/** A workspace with short ways to import. `files` is pasted text, or texts by file name. */
export async function startImporting(options) {
  const started = await startApi(options);
  const { api, workspace } = started;
  const read = async (files) => {
    const entries = typeof files === 'string' ? [[undefined, files]] : Object.entries(files);
    const inputs = entries.map(([name, text]) => ({ name, blob: new Blob([text]) }));
    const outcome = await api.imports.preview(inputs, {}, unwatchedTask());
    if (!outcome.ok) throw new Error(outcome.refusal.message);
    return outcome.preview.id;
  };
  const fresh = { kind: 'new', name: 'Data' };
  const rows = async (id) => rowsOf(await workspace.cache.load(id));
  return {
    ...started,
    store: workspace.store,
    rows,
    plan: async (files, target = fresh) => api.imports.plan(await read(files), target),
    put: async (files, target = fresh) =>
      api.imports.accept(await read(files), target, unwatchedTask()),
    undo: (datasetId, seriesId) =>
      api.imports.undo(api.imports.lastAppend(datasetId, seriesId).serial),
    /** The CIs of every series, by its name. */
    cis: async () => {
      const entries = workspace.store
        .all('series')
        .map(async ({ id, name }) => [name, (await rows(id)).map(({ ci_out }) => ci_out)]);
      return Object.fromEntries(await Promise.all(entries));
    },
  };
}
